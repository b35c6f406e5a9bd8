package cubekeeper.olap.model;

/** Every property of a partition but its name and annotation, in the vendor's own form. */
public interface Blueprint {
    /** The same for two blueprints that would store the same rows in the same way. The query is no part of it. */
    String signature();

    boolean isWriteback();

    /** Otherwise queries read its source. */
    boolean storesItsRows();

    /** Whether it declares members that its rows must keep to. */
    boolean isSliced();

    boolean canMergeWith(Blueprint other);
}
