package cubekeeper.pipeline;

class ReplayOnPostgreSqlTest extends ReplayContract {}
