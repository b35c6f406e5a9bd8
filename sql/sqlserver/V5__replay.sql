-- What a replay needs. origin_run_id is the first run of the work that a replay goes on with.
ALTER TABLE cubekeeper.run ADD requested_at nvarchar(100) NULL;
ALTER TABLE cubekeeper.run ADD parent_turn int NULL;
ALTER TABLE cubekeeper.run ADD origin_run_id bigint NULL;
ALTER TABLE cubekeeper.run ADD command nvarchar(max) NULL;

ALTER TABLE cubekeeper.run_step ADD parameters nvarchar(max) NULL;
ALTER TABLE cubekeeper.run_step ADD row_count bigint NULL;

ALTER TABLE cubekeeper.load_range ADD date_column nvarchar(128) NULL;

ALTER TABLE cubekeeper.aggregate_driver ADD repeatable_ind bit NOT NULL DEFAULT 0;

-- Work whose effect cannot be observed. One that is still 'begun' may or may not have committed.
CREATE TABLE cubekeeper.run_work (
    run_id bigint NOT NULL REFERENCES cubekeeper.run (run_id) ON DELETE CASCADE,
    work_name nvarchar(100) NOT NULL,
    state nvarchar(20) NOT NULL,
    PRIMARY KEY (run_id, work_name)
);
GO

CREATE INDEX run_by_parent ON cubekeeper.run (parent_run_id);
CREATE INDEX run_by_origin ON cubekeeper.run (origin_run_id);
GO

INSERT INTO cubekeeper.schema_version (version) VALUES (5);
GO
