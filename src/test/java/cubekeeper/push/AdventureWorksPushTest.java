package cubekeeper.push;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cubekeeper.demo.SampleTables;
import cubekeeper.failure.ErrorCode;
import cubekeeper.testing.EngineSchema;
import cubekeeper.testing.Rig;
import cubekeeper.testing.Shared;
import cubekeeper.testing.TestDatabase;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;

/** The article's example, on the real cube and the real data. */
class AdventureWorksPushTest {
    private static final String CUBE = "Adventure Works";
    private static final String JOB = """
            push:
              type: push
              source: {query: SELECT * FROM dbo.FactInternetSales WHERE OrderDateKey / 10000 = %d}
              database: %s
              cube: Adventure Works
              measure-group: %s
              partition: %s
              method: %s
              request-megabytes: 1
            """;

    private static final List<String> ORDERS = List.of("b", "B", "ab", "a c", "</c2>&", "A");

    private static Rig rig;
    private static String database;

    @BeforeAll
    static void open() throws Exception {
        Path model = Shared.path("ssas/cubes/adventure-works");
        database = StringUtils.substringBetween(
                Files.readString(model.resolve("SlicingDicingSSASDBsDiff.database")), "<Name>", "<");
        TestDatabase warehouse = TestDatabase.onPostgres();
        SampleTables.load(
                warehouse.warehouse(),
                Shared.path("data/adventure-works"),
                List.of(
                        "FactInternetSales",
                        "DimDate",
                        "DimCustomer",
                        "DimProduct",
                        "DimPromotion",
                        "DimCurrency",
                        "DimSalesTerritory"));
        ORDERS.forEach(order -> warehouse.execute(
                "INSERT INTO dbo.FactInternetSales (SalesOrderNumber, SalesOrderLineNumber) VALUES (?, 1)", order));
        rig = new Rig(warehouse, model);
    }

    @AfterAll
    static void close() throws IOException {
        if (rig != null) {
            rig.close();
        }
    }

    @Test
    void internetCustomersGetsTheDistinctCountOfSql() throws Exception {
        rig.configure(JOB.formatted(2013, database, "Internet Customers", "Customers_2013", "full") + """
                  mappings:
                    Source Currency.Source Currency Code: CurrencyKey
                    Customer.Customer: CustomerKey
                    Delivery Date.Date: DueDateKey
                    Date.Date: OrderDateKey
                    Product.Product: ProductKey
                    Promotion.Promotion: PromotionKey
                    Internet Sales Order Details.Internet Sales Order.Key(1): SalesOrderLineNumber
                    Internet Sales Order Details.Internet Sales Order.Key(0): SalesOrderNumber
                    Sales Territory.Sales Territory Region: SalesTerritoryKey
                    Ship Date.Date: ShipDateKey
                    Customer Count: CustomerKey
                """);

        assertThat(((PushReport) rig.run().report()).requests()).isGreaterThan(5);

        assertThat(measure("Internet Customers", "Customers_2013", "Customer Count"))
                .isEqualByComparingTo(fromSql("COUNT(DISTINCT CustomerKey)", "2013"));
        Set<String> sample = shape(Files.readString(Shared.path("ssas/commands/push-process-partition.soap.xml")));
        for (String request : rig.writes()) {
            if (EngineSchema.validate(request).orElseThrow().equals("Process")) {
                assertThat(shape(request)).isEqualTo(sample);
            }
        }
        assertThat(Pattern.compile("<c10>(\\d+)")
                        .matcher(String.join("", rig.writes()))
                        .results()
                        .map(found -> Integer.valueOf(found.group(1)))
                        .toList())
                .hasSize(52_801)
                .isSorted();
    }

    @Test
    void addAfterFullGivesTheSumOfBoth() throws IOException {
        rig.configure(JOB.formatted(2011, database, "Internet Sales", "Internet_Sales_2011", "full"));
        rig.run();
        rig.configure(
                JOB.formatted(2012, database, "Internet Sales", "Internet_Sales_2011", "add")
                        + "  mappings: {Internet Sales Order Details.Internet Sales Order: [SalesOrderNumber, SalesOrderLineNumber]}");
        rig.run();

        assertThat(measure("Internet Sales", "Internet_Sales_2011", "Internet Sales Amount"))
                .isEqualByComparingTo(fromSql("SUM(SalesAmount)", "2011, 2012"));
    }

    @Test
    void textsFromAFileAreOrderedAndStayText() throws IOException {
        String rest = ",1,310,20140101,20140101,20140101,11000,1,100,1\n";
        Path file = rig.settingsFile().resolveSibling("orders.csv");
        String header =
                "SalesOrderNumber,SalesOrderLineNumber,ProductKey,OrderDateKey,DueDateKey,ShipDateKey,CustomerKey,PromotionKey,CurrencyKey,SalesTerritoryKey\n";
        Files.writeString(
                file, header + ORDERS.stream().map(order -> order + rest).collect(joining()));
        rig.configure(JOB.formatted(0, database, "Internet Orders", "Internet_Orders_2014", "full")
                .replaceFirst("query: [^}]*", "file: orders.csv"));

        rig.run();
        assertThat(measure("Internet Orders", "Internet_Orders_2014", "Internet Order Count"))
                .isEqualByComparingTo("5");

        Files.writeString(file, header + "SO\u00011" + rest);
        assertThat(rig.fails(ErrorCode.BAD_VALUE).problem())
                .contains("orders.csv, line 2", "U+0001, which XML cannot carry");
    }

    private static BigDecimal measure(String group, String partition, String name) {
        return rig.sandbox().partitions(CUBE, group).stream()
                .filter(each -> each.name().equals(partition))
                .findFirst()
                .orElseThrow()
                .measures()
                .get(name);
    }

    private static String fromSql(String total, String years) {
        return rig.database()
                .rows("SELECT " + total + " FROM dbo.FactInternetSales WHERE OrderDateKey / 10000 IN (" + years + ")")
                .get(0);
    }

    /** Each element's path with its namespace and attributes, but for what the sample has no need of. */
    private static Set<String> shape(String envelope) throws Exception {
        Set<String> paths = new TreeSet<>();
        collect(
                DocumentBuilderFactory.newDefaultNSInstance()
                        .newDocumentBuilder()
                        .parse(new InputSource(new StringReader(envelope)))
                        .getDocumentElement(),
                "",
                paths);
        paths.removeIf(path -> path.matches(".*/(Header|ErrorConfiguration|PropertyList|row/).*"));
        return paths;
    }

    private static void collect(Element element, String above, Set<String> paths) {
        String path = above + "/" + element.getLocalName();
        paths.add(path + " in " + element.getNamespaceURI());
        IntStream.range(0, element.getAttributes().getLength())
                .mapToObj(index -> element.getAttributes().item(index).getNodeName())
                .filter(name -> !name.startsWith("xmlns"))
                .forEach(name -> paths.add(path + " @" + name));
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner) {
                collect(inner, path, paths);
            }
        }
    }
}
