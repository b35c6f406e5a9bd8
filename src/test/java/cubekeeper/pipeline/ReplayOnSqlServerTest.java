package cubekeeper.pipeline;

import cubekeeper.testing.TestDatabase;

class ReplayOnSqlServerTest extends ReplayContract {
    @Override
    protected TestDatabase database() {
        return TestDatabase.onSqlServer();
    }
}
