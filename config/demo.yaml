# The demo's settings. It writes the files named here beside its copy of this one.
warehouse:
  url: ${file:warehouse.url}
  user: postgres
  password: ${file:demo.secret}
analysis-services:
  url: ${file:sandbox.url}
  user: demo
  password: ${file:demo.secret}
console: {port: 0, token: "${file:console.token}"}    # 0 is any free port

jobs:
  nightly:
    type: pipeline
    schedule: "0 30 2 * * ?"
    steps: [load-sales, sales-by-month, internet-sales]

  load-sales:
    type: load
    source: {query: SELECT * FROM shop.Orders}
    target: dbo.FactInternetSales
    mode: incremental
    date-column: OrderDate
    changed-column: ChangedAt
    lookups:
      OrderDateKey: {dimension: dbo.DimDate, match: {FullDateAlternateKey: OrderDate}}
      CustomerKey: {dimension: dbo.DimCustomer, match: {CustomerAlternateKey: Customer}}

  sales-by-month:
    type: aggregates
    group: 1
    watch: {table: dbo.FactInternetSales, date-column: OrderDateKey}

  internet-sales:
    type: cube
    database: Demo
    cube: Sales
    static-dimensions: [Date]
    measure-groups:
      - name: Internet Sales
        template: Internet_Sales_Partition_Template
        date-column: OrderDateKey
