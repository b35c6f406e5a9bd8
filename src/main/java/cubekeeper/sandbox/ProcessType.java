package cubekeeper.sandbox;

import java.util.stream.Stream;

enum ProcessType {
    FULL("ProcessFull"),
    DATA("ProcessData"),
    ADD("ProcessAdd"),
    INDEXES("ProcessIndexes"),
    DEFAULT("ProcessDefault"),
    CLEAR("ProcessClear"),
    UPDATE("ProcessUpdate");

    private final String xmla;

    ProcessType(String xmla) {
        this.xmla = xmla;
    }

    static ProcessType of(String xmla) {
        return Stream.of(values())
                .filter(type -> type.xmla.equals(xmla))
                .findFirst()
                .orElseThrow(() -> XmlaError.notModelled("the processing type '" + xmla + "'"));
    }

    XmlaError refusedFor(String object, String reason) {
        return Code.REFUSED.error(
                "Errors in the metadata manager. " + this + " cannot run on " + object + ": " + reason + ".");
    }

    @Override
    public String toString() {
        return xmla;
    }
}
