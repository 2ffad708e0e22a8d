tables:
  customers:
    description: One row for each customer company (客户).
    domain: sales
    columns:
      id: {}
      name: {description: The company's name}
      contact: {description: The person to speak to, personal: true}
      region:
        places: region
        meanings: &regions {east: 华东, south: 华南, north: 华北, west: 西部}
      owner: {description: Username of the sales representative, places: owner}
      department: {description: The sales team, places: department}
  orders:
    description: One row for each sales order (订单). Money is in CNY. Its region is its customer's.
    follows: customer_id
    columns:
      id: {}
      customer_id: {joins: customers.id}
      placed_on: {kind: date, description: As YYYY-MM-DD}
      product: {joins: products.name}
      status:
        meanings:
          open: not yet shipped (待发货)
          shipped: on its way (已发货)
          delivered: received (已签收)
          cancelled: called off (已取消)
      amount: {kind: number, description: What the customer pays}
      cost: {kind: number, description: Cost of the goods, sensitive: true}
      margin: {kind: number, description: Amount less cost, sensitive: true}
    metrics:
      revenue:
        sql: SUM(CASE WHEN status <> 'cancelled' THEN amount END)
        description: Sales (销售额), without cancelled orders
      margin_percent:
        sql: 100 * SUM(CASE WHEN status <> 'cancelled' THEN margin END) / SUM(CASE WHEN status <> 'cancelled' THEN amount END)
        description: Gross margin (毛利率)
  products:
    description: The price list (产品).
    open_to_all: true
    columns:
      name: {}
      chinese_name: {}
      category:
        meanings: {weighing: 称量, preparation: 样品前处理, analysis: 分析检测}
      list_price: {kind: number, description: "For one unit, in CNY"}
  sales_targets:
    description: The revenue target (销售目标) of each region for each calendar quarter.
    domain: sales
    columns:
      region: {places: region, meanings: *regions}
      year: {kind: number}
      quarter: {kind: number, description: 1 to 4}
      target: {kind: number, description: In CNY}
