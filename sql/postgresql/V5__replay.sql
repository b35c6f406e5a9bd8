-- What a replay needs. origin_run_id is the first run of the work that a replay goes on with.
ALTER TABLE cubekeeper.run
    ADD requested_at text,
    ADD parent_turn int,
    ADD origin_run_id bigint,
    ADD command text;

ALTER TABLE cubekeeper.run_step ADD parameters text, ADD row_count bigint;

ALTER TABLE cubekeeper.load_range ADD date_column text;

ALTER TABLE cubekeeper.aggregate_driver
    ADD repeatable_ind smallint NOT NULL DEFAULT 0 CHECK (repeatable_ind IN (0, 1));

-- Work whose effect cannot be observed. One that is still 'begun' may or may not have committed.
CREATE TABLE cubekeeper.run_work (
    run_id bigint NOT NULL REFERENCES cubekeeper.run (run_id) ON DELETE CASCADE,
    work_name text NOT NULL,
    state text NOT NULL,
    PRIMARY KEY (run_id, work_name)
);

CREATE INDEX run_by_parent ON cubekeeper.run (parent_run_id);
CREATE INDEX run_by_origin ON cubekeeper.run (origin_run_id);

INSERT INTO cubekeeper.schema_version (version) VALUES (5);
