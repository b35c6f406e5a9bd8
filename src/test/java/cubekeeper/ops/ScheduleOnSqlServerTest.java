package cubekeeper.ops;

import cubekeeper.testing.TestDatabase;

class ScheduleOnSqlServerTest extends ScheduleContract {
    @Override
    protected TestDatabase database() {
        return TestDatabase.onSqlServer();
    }
}
