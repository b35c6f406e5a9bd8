package cubekeeper.config;

/** Text that is used just as it was written: it may be empty, and keeps the spaces at its ends. */
public record Verbatim(String text) {}
