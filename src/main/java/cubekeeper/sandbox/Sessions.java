package cubekeeper.sandbox;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The open sessions. */
final class Sessions {
    /** The pump's default SessionTimeout. */
    private static final Duration IDLE_LIMIT = Duration.ofHours(1);

    private final Map<String, Session> open = new ConcurrentHashMap<>();
    private final AtomicInteger spids = new AtomicInteger();

    Session begin() {
        Instant oldest = Instant.now().minus(IDLE_LIMIT);
        open.values().stream().filter(session -> session.idleSince(oldest)).forEach(this::end);
        Session session = new Session(spids.incrementAndGet());
        open.put(Named.fold(session.id()), session);
        return session;
    }

    Session use(String id) {
        Session session = Optional.ofNullable(open.get(Named.fold(id))).orElseThrow(() -> Session.notFound(id));
        session.touch();
        return session;
    }

    void end(Session session) {
        // It stays listed until its work is rolled back, so that a missing session never commits.
        session.end();
        open.remove(Named.fold(session.id()));
    }

    List<Session> all() {
        return open.values().stream()
                .sorted(Comparator.comparingInt(Session::spid))
                .toList();
    }
}
