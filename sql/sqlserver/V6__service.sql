ALTER TABLE cubekeeper.run ADD started_by nvarchar(20) NULL;
ALTER TABLE cubekeeper.run ADD cancelled_by nvarchar(20) NULL;
CREATE INDEX run_by_age ON cubekeeper.run (job, run_id);

CREATE TABLE cubekeeper.paused_job (
    job nvarchar(100) NOT NULL,
    paused_at datetime2(3) NOT NULL,
    PRIMARY KEY (job)
);

-- What each channel of alerts has been told of each job.
CREATE TABLE cubekeeper.alert_state (
    job nvarchar(100) NOT NULL,
    channel nvarchar(20) NOT NULL,
    last_run_id bigint NOT NULL,
    standing nvarchar(20) NOT NULL,
    changed_at datetime2(3) NOT NULL,
    PRIMARY KEY (job, channel)
);

-- The store of Quartz, with the columns that its statements name.
CREATE TABLE cubekeeper.qrtz_job_details (
    sched_name nvarchar(20) NOT NULL,
    job_name nvarchar(200) NOT NULL,
    job_group nvarchar(200) NOT NULL,
    description nvarchar(250) NULL,
    job_class_name nvarchar(250) NOT NULL,
    is_durable bit NOT NULL,
    is_nonconcurrent bit NOT NULL,
    is_update_data bit NOT NULL,
    requests_recovery bit NOT NULL,
    job_data varbinary(max) NULL,
    PRIMARY KEY (sched_name, job_name, job_group)
);

CREATE TABLE cubekeeper.qrtz_triggers (
    sched_name nvarchar(20) NOT NULL,
    trigger_name nvarchar(200) NOT NULL,
    trigger_group nvarchar(200) NOT NULL,
    job_name nvarchar(200) NOT NULL,
    job_group nvarchar(200) NOT NULL,
    description nvarchar(250) NULL,
    next_fire_time bigint NULL,
    prev_fire_time bigint NULL,
    priority int NULL,
    trigger_state nvarchar(16) NOT NULL,
    trigger_type nvarchar(8) NOT NULL,
    start_time bigint NOT NULL,
    end_time bigint NULL,
    calendar_name nvarchar(200) NULL,
    misfire_instr int NULL,
    job_data varbinary(max) NULL,
    PRIMARY KEY (sched_name, trigger_name, trigger_group)
);

CREATE TABLE cubekeeper.qrtz_simple_triggers (
    sched_name nvarchar(20) NOT NULL,
    trigger_name nvarchar(200) NOT NULL,
    trigger_group nvarchar(200) NOT NULL,
    repeat_count bigint NOT NULL,
    repeat_interval bigint NOT NULL,
    times_triggered bigint NOT NULL,
    PRIMARY KEY (sched_name, trigger_name, trigger_group)
);

CREATE TABLE cubekeeper.qrtz_cron_triggers (
    sched_name nvarchar(20) NOT NULL,
    trigger_name nvarchar(200) NOT NULL,
    trigger_group nvarchar(200) NOT NULL,
    cron_expression nvarchar(120) NOT NULL,
    time_zone_id nvarchar(80) NULL,
    PRIMARY KEY (sched_name, trigger_name, trigger_group)
);

CREATE TABLE cubekeeper.qrtz_simprop_triggers (
    sched_name nvarchar(20) NOT NULL,
    trigger_name nvarchar(200) NOT NULL,
    trigger_group nvarchar(200) NOT NULL,
    str_prop_1 nvarchar(512) NULL,
    str_prop_2 nvarchar(512) NULL,
    str_prop_3 nvarchar(512) NULL,
    int_prop_1 int NULL,
    int_prop_2 int NULL,
    long_prop_1 bigint NULL,
    long_prop_2 bigint NULL,
    dec_prop_1 decimal(13, 4) NULL,
    dec_prop_2 decimal(13, 4) NULL,
    bool_prop_1 bit NULL,
    bool_prop_2 bit NULL,
    PRIMARY KEY (sched_name, trigger_name, trigger_group)
);

CREATE TABLE cubekeeper.qrtz_blob_triggers (
    sched_name nvarchar(20) NOT NULL,
    trigger_name nvarchar(200) NOT NULL,
    trigger_group nvarchar(200) NOT NULL,
    blob_data varbinary(max) NULL,
    PRIMARY KEY (sched_name, trigger_name, trigger_group)
);

CREATE TABLE cubekeeper.qrtz_calendars (
    sched_name nvarchar(20) NOT NULL,
    calendar_name nvarchar(200) NOT NULL,
    calendar varbinary(max) NOT NULL,
    PRIMARY KEY (sched_name, calendar_name)
);

CREATE TABLE cubekeeper.qrtz_paused_trigger_grps (
    sched_name nvarchar(20) NOT NULL,
    trigger_group nvarchar(200) NOT NULL,
    PRIMARY KEY (sched_name, trigger_group)
);

CREATE TABLE cubekeeper.qrtz_fired_triggers (
    sched_name nvarchar(20) NOT NULL,
    entry_id nvarchar(200) NOT NULL,
    trigger_name nvarchar(200) NOT NULL,
    trigger_group nvarchar(200) NOT NULL,
    instance_name nvarchar(200) NOT NULL,
    fired_time bigint NOT NULL,
    sched_time bigint NOT NULL,
    priority int NOT NULL,
    state nvarchar(16) NOT NULL,
    job_name nvarchar(200) NULL,
    job_group nvarchar(200) NULL,
    is_nonconcurrent bit NULL,
    requests_recovery bit NULL,
    PRIMARY KEY (sched_name, entry_id)
);

CREATE TABLE cubekeeper.qrtz_scheduler_state (
    sched_name nvarchar(20) NOT NULL,
    instance_name nvarchar(200) NOT NULL,
    last_checkin_time bigint NOT NULL,
    checkin_interval bigint NOT NULL,
    PRIMARY KEY (sched_name, instance_name)
);

CREATE TABLE cubekeeper.qrtz_locks (
    sched_name nvarchar(20) NOT NULL,
    lock_name nvarchar(40) NOT NULL,
    PRIMARY KEY (sched_name, lock_name)
);
GO

INSERT INTO cubekeeper.schema_version (version) VALUES (6);
GO
