PRAGMA synchronous = OFF;

CREATE TABLE customers (id TEXT PRIMARY KEY, name TEXT, contact TEXT, region TEXT, owner TEXT, department TEXT);
CREATE TABLE products (name TEXT PRIMARY KEY, chinese_name TEXT, category TEXT, list_price REAL);
CREATE TABLE orders (
    id TEXT PRIMARY KEY, customer_id TEXT REFERENCES customers, placed_on DATE, product TEXT REFERENCES products,
    status TEXT, amount REAL, cost REAL, margin REAL
);
CREATE TABLE sales_targets (region TEXT, year INTEGER, quarter INTEGER, target REAL);

INSERT INTO products VALUES
    ('Analytical balance', '分析天平', 'weighing', 8600),
    ('Benchtop centrifuge', '台式离心机', 'preparation', 14200),
    ('pH meter', '酸度计', 'analysis', 2350),
    ('Spectrophotometer', '分光光度计', 'analysis', 38500);

-- Last year, this year and the next, since the orders are dated from the demo's first start.
WITH regions (region, base) AS (VALUES ('east', 650000), ('south', 560000), ('north', 480000), ('west', 420000)),
     years (shift) AS (VALUES (-1), (0), (1)),
     quarters (quarter) AS (VALUES (1), (2), (3), (4))
INSERT INTO sales_targets
SELECT region, strftime('%Y', 'now') + shift, quarter, base + 40000 * shift + 10000 * quarter
FROM regions, years, quarters;
