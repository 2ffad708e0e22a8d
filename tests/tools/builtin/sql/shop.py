"""A small shop, its semantic layer, and a second copy that holds only what someone in the east may see."""

import yaml

from tools.builtin.sql.layer import Layer

LAYER = Layer.model_validate(
    yaml.safe_load("""
    tables:
      clients:
        description: Companies that buy (客户)
        domain: sales
        columns:
          id: {kind: number}
          name: {}
          contact: {personal: true}
          region: {places: region, meanings: {east: 华东}}
          rep: {places: owner}
          iban: {sensitive: true}
          note: {exposed: false}
      invoices:
        follows: client_id
        columns:
          id: {kind: number}
          client_id: {kind: number, joins: clients.id}
          issued: {kind: date}
          total: {kind: number}
          cost: {kind: number, sensitive: true}
        metrics:
          revenue: {sql: SUM(total), description: All that was billed}
          profit: {sql: SUM(total) - SUM(cost)}
      items:
        follows: invoice_id
        columns:
          invoice_id: {kind: number, joins: invoices.id}
          product: {joins: products.name}
          quantity: {kind: number}
      products:
        open_to_all: true
        columns: {name: {}, Price: {kind: number}}
      salaries:
        domain: people
        columns: {name: {}, salary: {kind: number}}
      secrets:
        exposed: false
        open_to_all: true
        columns: {code: {}}
    """)
)
# Under a careless comparison, each of the last three regions would pass for "east".
CLIENTS = [
    (1, "Alder Labs", "Ines Marlow", "east", "ann", "DE00111122223333", "canary"),
    (2, "白桦仪器", "顾清和", "east", "bob", "short", "canary"),
    (3, "Cedar Foods", "Omar Feld", "east", "ann", None, "canary"),
    (4, "canary south", "canary one", "south", "cy", "GB00444455556666", "canary"),
    (5, "canary upper", "canary two", "EAST", "dee", "canary", "canary"),
    (6, "canary padded", "canary three", "east ", "dee", "canary", "canary"),
    (7, "canary accent", "canary four", "éast", "dee", "canary", "canary"),
]
INVOICES = [(n, n % 7 + 1, f"2024-{n % 12 + 1:02}-{n % 27 + 1:02}", 100 + 7 * n, 50 + n) for n in range(1, 43)]
PRODUCTS = [("flask", 4.5), ("pipette", 12.25), ("scale", 80), ("unsold", None)]
ITEMS = [(n // 2 + 1, PRODUCTS[n % 3][0], n % 5 + 1) for n in range(84)]


def fill(server):
    loose = "COLLATE NOCASE" if server.kind == "sqlite" else ""
    price = '"Price"' if server.kind == "postgresql" else "Price"
    text = "varchar(40)"
    tables = {
        f"clients (id int PRIMARY KEY, name {text}, contact {text}, region {text} {loose}, rep {text}, iban {text}, "
        f"note {text})": CLIENTS,
        "invoices (id int PRIMARY KEY, client_id int, issued date, total int, cost int, "
        "FOREIGN KEY (client_id) REFERENCES clients (id))": INVOICES,
        f"items (invoice_id int, product {text}, quantity int)": ITEMS,
        f"products (name {text}, {price} decimal(8, 2))": PRODUCTS,
        f"salaries (name {text}, salary int)": [("canary", 1)],
        f"secrets (code {text})": [("canary",)],
    }
    for table, rows in tables.items():
        server.run(f"CREATE TABLE {table}")
        server.run(
            f"INSERT INTO {table.split()[0]} VALUES {str(rows)[1:-1].replace('None', 'NULL').replace(',)', ')')}"
        )
    server.run("CREATE INDEX by_name ON clients (name)")
    server.run("CREATE TABLE east_clients AS SELECT id, name, contact, region, rep FROM clients WHERE id <= 3")
    server.run("CREATE TABLE east_invoices AS SELECT id, client_id, issued, total FROM invoices WHERE client_id <= 3")
    server.run("CREATE TABLE east_items AS SELECT * FROM items WHERE invoice_id IN (SELECT id FROM east_invoices)")
    server.run(f"CREATE TABLE east_products AS SELECT name, {price} AS price FROM products")
    server.run("ANALYZE TABLE clients" if server.kind == "mysql" else "ANALYZE")
