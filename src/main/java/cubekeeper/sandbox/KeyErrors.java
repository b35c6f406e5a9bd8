package cubekeeper.sandbox;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Applies an ErrorConfiguration to the key errors of one partition. */
final class KeyErrors {
    enum Kind {
        NOT_FOUND("KeyNotFound", "ReportAndContinue", "The attribute key cannot be found"),
        NULL_NOT_ALLOWED("NullKeyNotAllowed", "ReportAndContinue", "A null attribute key is not allowed"),
        NULL_CONVERTED(
                "NullKeyConvertedToUnknown", "IgnoreError", "A null attribute key was converted to the unknown member");

        private final String setting;
        private final String byDefault;
        private final String wording;

        Kind(String setting, String byDefault, String wording) {
            this.setting = setting;
            this.byDefault = byDefault;
            this.wording = wording;
        }
    }

    private final Map<Kind, String> responses = new EnumMap<>(Kind.class);
    private final long limit;
    private final boolean stopsAtLimit;
    private final boolean discards;
    private final Run run;
    private final String logFile;
    private long count;
    private long record;

    KeyErrors(Xml configuration, Run run) {
        this.run = run;
        for (Kind kind : Kind.values()) {
            responses.put(
                    kind,
                    configuration.choice(
                            kind.setting, kind.byDefault, "IgnoreError", "ReportAndContinue", "ReportAndStop"));
        }
        logFile = configuration.text("KeyErrorLogFile");
        limit = configuration.number("KeyErrorLimit");
        stopsAtLimit = configuration
                .choice("KeyErrorLimitAction", "StopProcessing", "StopLogging")
                .equals("StopProcessing");
        discards = configuration
                .choice("KeyErrorAction", "ConvertToUnknown", "DiscardRecord")
                .equals("DiscardRecord");
    }

    void nextRecord() {
        record++;
    }

    /** True when the row goes to the unknown member, false when it is discarded. Throws when processing stops. */
    boolean keepsRow(Kind kind, MeasureGroup.Join join, List<DataItem> items, List<String> values) {
        String response = requireNonNull(responses.get(kind));
        if (response.equals("ReportAndStop")) {
            throw Code.KEY_NOT_FOUND.error(describe(kind, join, items, values));
        }
        if (response.equals("ReportAndContinue")) {
            count++;
            if (limit < 0 || count <= limit) {
                report(kind, describe(kind, join, items, values));
            } else if (stopsAtLimit) {
                throw stop(
                        describe(kind, join, items, values),
                        "The process operation ended because the number of errors encountered during processing"
                                + " reached the defined limit of allowable errors for the operation.");
            }
        }
        if (discards && kind != Kind.NULL_CONVERTED) {
            return false;
        }
        if (!join.dimension().hasUnknownMember()) {
            throw stop(
                    describe(kind, join, items, values),
                    "The key cannot be converted to the unknown member, because UnknownMember is None in the dimension '"
                            + join.dimension().name() + "'.");
        }
        return true;
    }

    /** A second message tells what became of the row. The log file is only named: a request never writes to the disk. */
    private void report(Kind kind, String error) {
        run.warn(Code.KEY_TOLERATED.saying(error));
        if (kind != Kind.NULL_CONVERTED) {
            run.warn(Code.KEY_TOLERATED.saying("Errors in the OLAP storage engine: "
                    + (discards ? "The record was skipped" : "The attribute key was converted to an unknown member")
                    + " because the attribute key was not " + (kind == Kind.NOT_FOUND ? "found" : "allowed")
                    + ". Record: " + record + "."));
        }
        if (!logFile.isEmpty()) {
            run.notice("Key error log " + logFile + ": " + error);
        }
    }

    private static XmlaError stop(String keyError, String reason) {
        return new XmlaError(List.of(
                Code.KEY_NOT_FOUND.saying(keyError),
                Code.REFUSED.saying("Errors in the OLAP storage engine: " + reason)));
    }

    private static String describe(Kind kind, MeasureGroup.Join join, List<DataItem> items, List<String> values) {
        List<String> columns = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            DataItem column = items.get(i);
            columns.add("Table: '" + column.table() + "', Column: '" + column.column() + "'"
                    + (kind == Kind.NOT_FOUND ? ", Value: '" + values.get(i) + "'" : ""));
        }
        return "Errors in the OLAP storage engine: " + kind.wording + " when processing: " + String.join("; ", columns)
                + ". The attribute is '" + join.attribute().name() + "'.";
    }
}
