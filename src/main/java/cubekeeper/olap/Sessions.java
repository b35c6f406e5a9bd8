package cubekeeper.olap;

import cubekeeper.failure.ErrorCode;
import cubekeeper.failure.Failure;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** XMLA sessions. A batch runs in one so that it can be found, awaited and cancelled after its sender has gone. */
public final class Sessions {
    /** Active or blocked. */
    private static final Set<String> BUSY = Set.of("1", "2");

    private final Xmla xmla;

    public Sessions(Xmla xmla) {
        this.xmla = xmla;
    }

    public String begin(String database) {
        return xmla.send(new XmlaRequest.BeginSession(database))
                .requireSuccess("opening a session")
                .sessionId()
                .orElseThrow(() -> new Failure(
                        ErrorCode.SSAS_BAD_REPLY,
                        "Analysis Services was asked for a session and gave none.",
                        "Check that no proxy removes SOAP headers."));
    }

    /** A server's administrator may ask by session, and a database's administrator only by database. */
    public boolean isKnownToBeBusy(String id, String database) {
        return Stream.of(Map.of("SESSION_ID", id), Map.of("SESSION_CURRENT_DATABASE", database))
                .flatMap(restriction ->
                        xmla.send(new XmlaRequest.Discover("DISCOVER_SESSIONS", restriction)).rows().stream())
                .anyMatch(row -> Xml.text(row, "SESSION_ID").equalsIgnoreCase(id)
                        && BUSY.contains(Xml.text(row, "SESSION_STATUS")));
    }

    /** Stops and rolls back whatever runs in the session. */
    public void cancel(String id) {
        xmla.send(new XmlaRequest.Cancel(id));
    }

    /** An expired session refuses both requests, so only a second look tells whether they worked. */
    public void cancelAndEnd(String id, String database) {
        Reply cancelled = xmla.send(new XmlaRequest.Cancel(id));
        end(id);
        if (isKnownToBeBusy(id, database)) {
            throw new Failure(
                    ErrorCode.SSAS_ERROR,
                    "The batch of an earlier run, in session " + id + ", is still running although it was cancelled. "
                            + cancelled.describeErrors(),
                    "Run again when it has ended.");
        }
    }

    /** Rolls back whatever is still open in it. A refusal means that it has ended already. */
    public void end(String id) {
        xmla.send(new XmlaRequest.EndSession(id));
    }
}
