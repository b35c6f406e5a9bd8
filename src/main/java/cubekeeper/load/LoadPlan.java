package cubekeeper.load;

import cubekeeper.change.LoadRecord;
import cubekeeper.run.RunRequest;
import cubekeeper.source.Source;
import cubekeeper.source.files.Drop;
import cubekeeper.warehouse.table.Target;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;

/** What one load will do, as far as that is known before its rows are read. */
public record LoadPlan(
        RunRequest request,
        Target target,
        Mapping mapping,
        Window window,
        Source source,
        Drop drop,
        LoadRecord record) {

    LoadJob job() {
        return LoadJob.of(request);
    }

    ZoneId zone() {
        return request.time().getZone();
    }

    /** False when every file was appended before, and only rejected rows are left to try. */
    public boolean readsSource() {
        return job().source().file() == null || !drop.files().isEmpty();
    }

    /** The first day of the months that are still open, before which partitions are compressed. */
    LocalDate closedBefore() {
        return YearMonth.from(request.time()).minusMonths(job().openMonths()).atDay(1);
    }
}
