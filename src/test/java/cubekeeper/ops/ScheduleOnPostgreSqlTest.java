package cubekeeper.ops;

class ScheduleOnPostgreSqlTest extends ScheduleContract {}
