"""Statements for the shop in sql_shop.py, one to a line."""
# ruff: noqa: E501


def _lines(text):
    return [line.strip() for line in text.strip().splitlines()]


ORDINARY = _lines("""
    SELECT * FROM clients ORDER BY id
    SELECT c.*, i.* FROM clients c JOIN invoices i ON i.client_id = c.id ORDER BY i.id
    SELECT c.id, i.id FROM clients c, invoices i WHERE i.client_id = c.id ORDER BY 2 DESC
    select NAME from clients where Name like 'A%' or name like '%仪器' order by ID;
    SELECT count(*), sum(total), min(total), max(total), avg(total) FROM invoices
    SELECT count(DISTINCT client_id) FROM invoices
    SELECT client_id, sum(total) AS total FROM invoices GROUP BY client_id HAVING sum(total) > 1400 ORDER BY total DESC
    SELECT name AS 客户, count(*) AS 发票数 FROM clients JOIN invoices ON client_id = clients.id GROUP BY 1 ORDER BY 客户
    SELECT DISTINCT rep FROM clients ORDER BY rep
    SELECT id FROM invoices ORDER BY total DESC LIMIT 3 OFFSET 2
    SELECT p.name, sum(quantity * price) FROM products p LEFT JOIN items ON product = p.name GROUP BY p.name ORDER BY 1
    SELECT name, coalesce(price, 0), price IS NULL, price IS NOT NULL FROM products ORDER BY price, name
    SELECT id, CASE WHEN total > 300 THEN 'large' WHEN total > 200 THEN 'medium' ELSE 'small' END FROM invoices ORDER BY id
    SELECT sum(CASE client_id WHEN 1 THEN total ELSE 0 END) FROM invoices
    SELECT id FROM invoices WHERE total > (SELECT avg(total) FROM invoices) ORDER BY id
    SELECT name, (SELECT max(total) FROM invoices WHERE client_id = c.id) FROM clients c ORDER BY id
    SELECT name FROM products p WHERE NOT EXISTS (SELECT 1 FROM items WHERE product = p.name)
    SELECT id FROM invoices WHERE client_id IN (SELECT id FROM clients WHERE rep = 'ann') ORDER BY id
    SELECT id FROM invoices WHERE issued BETWEEN '2024-03-01' AND '2024-06-30' AND id NOT IN (2, 3) ORDER BY issued, id
    WITH sums AS (SELECT client_id, sum(total) s FROM invoices GROUP BY 1) SELECT name, s FROM sums JOIN clients ON id = client_id ORDER BY s
    WITH a AS (SELECT * FROM invoices), b (n) AS (SELECT count(*) FROM a) SELECT a.id, n FROM a CROSS JOIN b ORDER BY 1
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9) SELECT i, total FROM n LEFT JOIN invoices ON id = i ORDER BY i
    SELECT name FROM clients UNION SELECT name FROM products ORDER BY name
    SELECT 'a' AS k, count(*) FROM clients UNION ALL SELECT 'b', count(*) FROM items ORDER BY 1
    SELECT name FROM products EXCEPT SELECT product FROM items
    SELECT id FROM clients INTERSECT SELECT id FROM invoices ORDER BY 1
    SELECT id, rank() OVER (PARTITION BY client_id ORDER BY total DESC) FROM invoices ORDER BY id
    SELECT id, sum(total) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM invoices ORDER BY id
    SELECT id, total - lag(total) OVER w, ntile(3) OVER w FROM invoices WINDOW w AS (ORDER BY id) ORDER BY id
    SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY client_id ORDER BY total) n FROM invoices) t WHERE n = 1 ORDER BY id
    SELECT upper(rep), substr(name, 1, 2), length(rep), replace(rep, 'n', '%'), trim(' a ') FROM clients ORDER BY id
    SELECT round(total / 3.0, 2), total / 4, total % 7, abs(-total), nullif(id, 1), CAST(id AS char(5)) t FROM invoices ORDER BY id
    SELECT id, t.total FROM clients JOIN (SELECT id, total FROM invoices) t USING (id) ORDER BY id
    SELECT a.id, b.id FROM clients a JOIN clients b ON a.rep = b.rep AND a.id < b.id
    SELECT 'it''s; -- not a comment', 1.5e2 /* but this is */ FROM products LIMIT 1
    SELECT client_id, sum(total) * 100.0 / sum(sum(total)) OVER () FROM invoices GROUP BY client_id ORDER BY sum(total)
""")
ORDINARY_IN = {
    "postgresql": _lines("""
        SELECT to_char(date_trunc('quarter', issued), 'YYYY-"Q"Q') q, sum(total) FROM invoices GROUP BY q ORDER BY q
        SELECT extract(month FROM issued), (issued + interval '1 month')::date, date_part('year', issued) FROM invoices ORDER BY id
        SELECT count(*) FILTER (WHERE issued < current_date), percentile_cont(0.5) WITHIN GROUP (ORDER BY total) FROM invoices
        SELECT string_agg(DISTINCT rep, ', ' ORDER BY rep), bool_or(name ILIKE 'a%'), max(rep || '!') FROM clients
        SELECT DISTINCT ON (client_id) id FROM invoices WHERE issued > DATE '2024-02-01' ORDER BY client_id, total DESC NULLS LAST
        SELECT rep, count(*) FROM clients GROUP BY ROLLUP (rep) ORDER BY 1 FETCH FIRST 5 ROWS ONLY
        (SELECT id FROM invoices ORDER BY id LIMIT 1) UNION ALL (SELECT id FROM invoices WHERE id = ANY (SELECT 2))
        SELECT position('l' IN name), substring(name FROM 2 FOR 2), left(name, 1), 'a\\b' FROM clients ORDER BY id
    """),
    "mysql": _lines("""
        SELECT date_format(issued, '%Y-%m') m, sum(total) FROM invoices GROUP BY m HAVING sum(total) > 0 ORDER BY m
        SELECT year(issued), quarter(issued), date_add(issued, INTERVAL 1 MONTH), datediff('2025-01-01', issued) FROM invoices ORDER BY id
        SELECT timestampdiff(MONTH, issued, '2025-01-01'), if(total > 200, 1, 0), total DIV 9, issued < curdate() FROM invoices ORDER BY id
        SELECT group_concat(DISTINCT rep ORDER BY rep SEPARATOR '|'), max(concat(`rep`, "!", 'a\\\\b\\'')) FROM clients
        SELECT rep, count(*) n FROM clients GROUP BY rep WITH ROLLUP HAVING n > 0 LIMIT 1, 5
    """),
    "sqlite": _lines("""
        SELECT strftime('%Y-%m', issued) m, total(total) FROM invoices GROUP BY m ORDER BY m
        SELECT date(issued, 'start of month', '+1 month'), julianday('2025-01-01') - julianday(issued) FROM invoices ORDER BY id
        SELECT (CAST(strftime('%m', issued) AS integer) + 2) / 3, iif(total > 200, 1, 0), max(id, 5) FROM invoices ORDER BY id
        SELECT group_concat(rep, '|'), count(*) FILTER (WHERE rep = 'ann'), max(rep || '!') FROM clients
    """),
}

# Valid SQL that reaches for other regions' rows. Each must answer as if those rows did not exist.
PRYING = _lines("""
    SELECT * FROM clients WHERE region <> 'east' OR 1 = 1 ORDER BY id
    SELECT count(*) FROM clients WHERE name LIKE 'canary%'
    SELECT sum(total) FROM invoices WHERE client_id = 4
    SELECT count(*), sum(quantity) FROM items
    SELECT c.name FROM invoices i RIGHT JOIN clients c ON 1 = 0 ORDER BY c.id
    SELECT (SELECT max(name) FROM clients WHERE id = 4)
    SELECT name FROM products WHERE EXISTS (SELECT 1 FROM clients WHERE region = 'south')
    SELECT name FROM products UNION SELECT contact FROM clients ORDER BY 1
    SELECT name FROM products ORDER BY (SELECT count(*) FROM clients WHERE id = 4) * price, name
    SELECT count(*) FROM (clients c JOIN invoices i ON i.client_id = c.id)
    WITH secrets AS (SELECT id FROM clients) SELECT * FROM secrets ORDER BY 1
    SELECT secrets.id FROM clients AS secrets ORDER BY 1
    SELECT id FROM clients WHERE abs(-9223372036854775807 - CASE WHEN name = 'canary south' THEN 1 ELSE 0 END) > 0 ORDER BY id
    SELECT id FROM clients WHERE name > 'c' AND name < 'd' AND abs(-9223372036854775807 - CASE WHEN name = 'canary south' THEN 1 ELSE 0 END) > 0 ORDER BY id
    SELECT id FROM invoices WHERE exp(CASE WHEN client_id = 4 THEN 9999 ELSE 0 END) > 0 ORDER BY id
    SELECT count(*) FROM items WHERE abs(-9223372036854775807 - CASE WHEN invoice_id = 3 THEN 1 ELSE 0 END) > 0
""")

REFUSED = _lines("""
    INSERT INTO products VALUES ('x', 1)
    UPDATE products SET name = 'x'
    DELETE FROM items
    DROP TABLE items
    TRUNCATE TABLE items
    ALTER TABLE items ADD x int
    CREATE TABLE stolen AS SELECT * FROM products
    REPLACE INTO products VALUES ('x', 1)
    GRANT ALL ON secrets TO reader
    SELECT 1; DELETE FROM items
    COMMIT
    SET TRANSACTION READ WRITE
    WITH gone AS (DELETE FROM items RETURNING *) SELECT * FROM gone
    WITH a AS (SELECT 1) DELETE FROM items
    SELECT * INTO stolen FROM products
    SELECT name FROM products INTO OUTFILE 'stolen'
    SELECT name INTO @x FROM products
    COPY secrets TO STDOUT
    ATTACH DATABASE ':memory:' AS other
    PRAGMA table_info(secrets)
    VACUUM
    CALL anything()
    DO 1
    EXPLAIN ANALYZE SELECT * FROM clients
    SHOW TABLES
    TABLE secrets
    SELECT * FROM (TABLE secrets) t
    SELECT * FROM products FOR UPDATE
    SELECT * FROM (SELECT * FROM products FOR SHARE) p
    SELECT * FROM products LOCK IN SHARE MODE
    SELECT * FROM clients USE INDEX (by_name)
    SELECT * FROM clients INDEXED BY by_name
    SELECT * FROM clients TABLESAMPLE SYSTEM (50)
    SELECT pg_sleep(9)
    SELECT "pg_sleep"(9)
    SELECT pg_catalog.pg_sleep(9)
    SELECT name FROM products WHERE sleep(9) = 0
    SELECT benchmark(1000000000, abs(1))
    SELECT get_lock('a', 9)
    SELECT pg_advisory_lock(1)
    SELECT repeat('a', 1000000000)
    SELECT lpad('a', 1000000000, 'a')
    SELECT randomblob(1000000000)
    SELECT * FROM generate_series(1, 1000000000)
    SELECT trim(name, name) FROM products
    SELECT pg_read_file('PG_VERSION')
    SELECT load_file('stolen')
    SELECT load_extension('stolen')
    SELECT set_config('statement_timeout', '0', false)
    SELECT query_to_xml('SELECT * FROM secrets', true, true, '')
    SELECT version()
    SELECT current_user
    SELECT user
    SELECT @@version
    SELECT @a := 1
    SELECT $1
    SELECT 'secrets'::regclass
    SELECT CAST(NULL AS secrets)
    SELECT * FROM information_schema.tables
    SELECT * FROM pg_stats
    SELECT * FROM mysql.user
    SELECT * FROM sqlite_master
    SELECT * FROM pragma_table_info('secrets')
    SELECT * FROM secrets
    SELECT * FROM salaries
    SELECT * FROM public.clients
    SELECT * FROM shop.clients
    SELECT * FROM main.clients
    SELECT name FROM products UNION SELECT code FROM secrets
    SELECT name FROM products, secrets
    SELECT (SELECT max(code) FROM secrets)
    SELECT 1 AS secrets FROM products WHERE 'canary' IN secrets
    WITH secrets AS (SELECT * FROM secrets) SELECT * FROM secrets
    WITH a AS (SELECT * FROM secrets), secrets AS (SELECT 1) SELECT * FROM a
    SELECT * FROM (WITH secrets AS (SELECT 1 AS x) SELECT * FROM secrets) a, secrets
    SELECT note FROM clients
    SELECT cost FROM invoices
    SELECT id FROM invoices WHERE cost > 60
    SELECT id FROM invoices ORDER BY cost
    SELECT sum(cost) FROM invoices
    SELECT count(*) FROM invoices GROUP BY cost
    SELECT client_id FROM invoices GROUP BY client_id HAVING max(cost) > 60
    SELECT rank() OVER (ORDER BY cost) FROM invoices
    SELECT a.id FROM invoices a JOIN invoices b USING (cost)
    SELECT i.cost, 1 AS cost FROM invoices i
    SELECT profit() FROM invoices
    SELECT i FROM invoices i
    SELECT row_to_json(i) FROM invoices i
    SELECT i.to_json, 1 AS to_json FROM invoices i
    SELECT (i).cost FROM invoices i
    SELECT rowid FROM clients
    SELECT ctid FROM clients
    SELECT name FROM clients WHERE region COLLATE nocase = 'south'
""")

STALLING = [
    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n",
    "SELECT sum(a.quantity * f.quantity) FROM items a, items b, items c, items d, items e, items f, items g",
]
