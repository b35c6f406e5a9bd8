package cubekeeper.ops;

import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.testing.Shop;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.openqa.selenium.Keys;

/** The console in a real browser, on the real service. */
@EnabledIf(value = "cubekeeper.ops.Browser#isInstalled", disabledReason = "Needs chromium and chromedriver on PATH")
class ConsoleBrowserTest extends WithService {
    private static final String MARKUP_NAME = "<b>a/b</b> & 50% #1?";
    private static final String MARKUP_ERROR = "<img src=x onerror=alert(1)>";

    private static Browser browser;

    @BeforeAll
    static void openBrowser() throws IOException {
        browser = new Browser();
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void leaveThePage() {
        List<String> errors = browser.errors();
        browser.open("about:blank");
        assertThat(errors)
                .as("script errors, missing files and breaches of the content security policy")
                .allMatch(error -> error.contains("/api/") && error.contains("Failed to load resource"));
    }

    @Test
    void runsACubeJobAndMapsItsPartitions() throws IOException {
        shop.sellTheUsual();
        rig.run();
        shop.sell(20140210, 20140211);
        serve(Shop.JOB + "  schedule: 0 30 2 1 1 ? 2099\n");

        browser.open(service.url() + "#token=" + TOKEN);
        browser.sees(".jobs tr", "sales cube", "idle", "succeeded #1", "2099-01-01 02:30:00");
        assertThat(browser.address()).doesNotContain(TOKEN);
        browser.click("sales");
        browser.sees(".group", "Internet Sales", "7 rows in");
        assertThat(browser.texts(".map .merged")).isEmpty();

        browser.click("Plan");
        browser.sees("dialog", "Plan for sales", "2014");
        browser.type(Keys.ESCAPE);
        browser.click("Rebuild (History_Flag 3)");
        browser.sees("dialog", "History_Flag 3?");
        browser.click("Back");
        browser.click("Run");
        browser.script("getSelection().selectAllChildren(document.querySelector('.runs [data-key=\"1\"] a'))");

        browser.sees(".runs tr", "#2", "succeeded", "API");
        browser.sees(".map [data-key='2013'] td:nth-child(11) .merged", "merged");
        browser.sees(".group", "9 rows in", "data up to 2014-02-11");
        assertThat(browser.texts(".map [data-key='2013'] [colspan='11'] .fresh"))
                .containsExactly("● 3");
        assertThat(browser.texts(".map [data-key='2014'] .tile")).containsExactly("● 1", "● 2");
        assertThat(browser.texts(".runs tbody tr")).hasSize(2);
        assertThat(browser.texts(":focus")).containsExactly("Run");
        assertThat(browser.script("return getSelection().toString()")).isEqualTo("#1");
        shop.assertCubeIsRight();

        browser.click("Pause");
        browser.sees(".title", "paused", "Resume");
        assertThat(get("api/jobs/sales").get("paused").asBoolean()).isTrue();
    }

    @Test
    void showsAFailureAsTextAndReplaysIt() throws IOException {
        shop.sql("CREATE TABLE dbo.Input (Amount text)");
        shop.sql("INSERT INTO dbo.Input VALUES (?)", MARKUP_ERROR);
        String sql = "SELECT CAST(Amount AS int) FROM dbo.Input /* <u>all</u> */; ";
        serve("'" + MARKUP_NAME + "': {type: sql, sql: \"" + sql + TRACE.formatted("done") + "\"}");

        browser.open(service.url().toString());
        browser.click(MARKUP_NAME);
        browser.click("Run");
        browser.sees("dialog", "Token needed");
        browser.type("a-wrong-token", Keys.ENTER);
        browser.sees("dialog", "did not accept");
        browser.type(TOKEN, Keys.ENTER);
        browser.sees(".runs tr", "failed", MARKUP_ERROR);
        assertThat(browser.texts("h1")).containsExactly(MARKUP_NAME);
        assertNoMarkup();
        browser.click("Jobs");
        browser.sees(".jobs tr", MARKUP_NAME, "failed", MARKUP_ERROR);
        assertNoMarkup();

        browser.click("#1");
        browser.sees(".outcome", get("api/runs/1").get("errorCode").asText(), MARKUP_ERROR);
        browser.sees(".command", sql);
        browser.sees(".timeline tr:has(.bar.failed[style*=width])", "failed");
        assertThat(browser.texts(".timeline .bar"))
                .hasSize(get("api/runs/1").get("steps").size());
        assertNoMarkup();

        shop.sql("UPDATE dbo.Input SET Amount = '1'");
        browser.click("Replay");
        browser.sees(".title", "Run #2", "succeeded");
        browser.click("#1");
        browser.click("Replay");
        browser.sees("#notice", "Nothing is left", "run #2");
        assertThat(trace()).containsExactly("done");
    }

    @Test
    void cancelsAPipelineAndAsksAboutTheUnknown() throws IOException {
        serve("nightly: {type: pipeline, steps: [slow, after]}\nslow: {type: command, command: [sleep, '600']}\n"
                + tracing("after", ""));

        browser.open(service.url() + "#token=" + TOKEN);
        browser.click("nightly");
        browser.click("Run");
        await(() -> !rows("SELECT run_id FROM cubekeeper.run_work").isEmpty());
        browser.click("run #1");
        browser.sees(".runs tr", "slow", "running");
        browser.click("Cancel");
        browser.click("Cancel the run");
        browser.sees(".title", "Run #1", "cancelled");

        browser.click("Replay");
        browser.sees(".outcome", "OUTCOME_UNKNOWN");
        browser.sees(".buttons", "Replay and repeat it");
        assertThat(trace()).isEmpty();
        browser.click("Replay and skip it");
        browser.click("Replay and skip it");
        browser.sees(".title", "succeeded");
        assertThat(trace()).containsExactly("after");

        stopService();
        browser.sees("#problems", "cannot be reached", "may be out of date");
    }

    private static void assertNoMarkup() {
        assertThat(browser.texts("b, u, img[src=x]")).isEmpty();
    }
}
