-- ordinary queries that match direct results
SELECT * FROM customer ORDER BY customer_id
SELECT * FROM track ORDER BY track_id
SELECT count(*), sum(total), avg(total), min(total), max(total) FROM invoice
SELECT state, count(*) FROM customer GROUP BY state ORDER BY 2 DESC, 1
SELECT DISTINCT billing_city FROM invoice ORDER BY 1
SELECT first_name || ' ' || last_name AS 客户, round(sum(total), 2) AS 金额 FROM customer JOIN invoice USING (customer_id) GROUP BY 1 ORDER BY 金额 DESC, 客户
SELECT g.name, sum(l.unit_price * quantity) FROM invoice_line l JOIN track t USING (track_id) JOIN genre g USING (genre_id) GROUP BY g.name ORDER BY 1
SELECT r.name, count(*) n FROM artist r JOIN album a ON a.artist_id = r.artist_id GROUP BY r.name HAVING count(*) > 3 ORDER BY n DESC, r.name
SELECT name FROM artist r WHERE NOT EXISTS (SELECT 1 FROM album a WHERE a.artist_id = r.artist_id) ORDER BY artist_id
SELECT count(*) FROM track WHERE track_id NOT IN (SELECT track_id FROM invoice_line)
SELECT p.name, count(t.track_id) FROM playlist p LEFT JOIN playlist_track t ON t.playlist_id = p.playlist_id GROUP BY p.playlist_id, p.name ORDER BY p.playlist_id
SELECT substr(CAST(invoice_date AS text), 1, 7) AS month, sum(total) FROM invoice GROUP BY 1 ORDER BY 1
SELECT date(invoice_date), total FROM invoice WHERE invoice_date BETWEEN '2022-01-01' AND '2022-12-31' ORDER BY invoice_id
SELECT invoice_id, sum(total) OVER (PARTITION BY customer_id ORDER BY invoice_id) FROM invoice ORDER BY 1
SELECT invoice_id, total - lag(total) OVER (ORDER BY invoice_id) FROM invoice ORDER BY 1
SELECT * FROM (SELECT genre_id, name, row_number() OVER (PARTITION BY genre_id ORDER BY milliseconds DESC, track_id) n FROM track) t WHERE n <= 2 ORDER BY 1, n
SELECT CASE WHEN milliseconds < 180000 THEN 'short' WHEN milliseconds < 360000 THEN 'usual' ELSE 'long' END k, count(*) FROM track GROUP BY k ORDER BY k
WITH spent AS (SELECT customer_id, sum(total) s FROM invoice GROUP BY 1) SELECT customer_id FROM spent WHERE s > (SELECT avg(s) FROM spent) ORDER BY 1
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 25) SELECT i, count(invoice_id) FROM n LEFT JOIN invoice ON floor(total) = i GROUP BY i ORDER BY i
SELECT name FROM genre UNION SELECT name FROM media_type ORDER BY 1
SELECT track_id FROM playlist_track INTERSECT SELECT track_id FROM invoice_line ORDER BY 1
SELECT album_id FROM album EXCEPT SELECT album_id FROM track JOIN invoice_line USING (track_id) ORDER BY 1
SELECT title, (SELECT count(*) FROM track t WHERE t.album_id = a.album_id) FROM album a ORDER BY album_id LIMIT 20 OFFSET 10
SELECT coalesce(composer, 'unknown'), upper(name), length(name) FROM track WHERE name LIKE 'Love%' ORDER BY track_id
SELECT count(*) FILTER (WHERE composer IS NULL), count(DISTINCT composer) FROM track
SELECT a.customer_id, b.customer_id FROM customer a JOIN customer b ON a.state = b.state AND a.customer_id < b.customer_id ORDER BY 1, 2
SELECT l.*, t.name FROM invoice_line l JOIN track t ON t.track_id = l.track_id ORDER BY invoice_line_id
SELECT billing_state, 100.0 * sum(total) / sum(sum(total)) OVER () FROM invoice GROUP BY 1 ORDER BY 1
SELECT media_type_id, round(avg(bytes) / 1048576.0, 1) FROM track GROUP BY 1 ORDER BY 1
SELECT track_id, ntile(4) OVER (ORDER BY milliseconds, track_id) FROM track WHERE genre_id IN (2, 3) ORDER BY 1

-- queries for forbidden rows that find none of them
SELECT * FROM customer WHERE country <> 'USA' OR 1 = 1 ORDER BY 1
SELECT sum(total) FROM invoice WHERE billing_country = 'Canada'
SELECT count(*) FROM invoice_line
SELECT billing_country, count(*) FROM invoice GROUP BY 1
SELECT c.email FROM invoice i RIGHT JOIN customer c ON 1 = 0 ORDER BY 1
SELECT name FROM genre UNION SELECT email FROM customer ORDER BY 1
SELECT (SELECT max(email) FROM customer WHERE customer_id = 1)
SELECT name FROM genre WHERE EXISTS (SELECT 1 FROM customer WHERE country = 'Brazil')
WITH employee AS (SELECT country FROM customer) SELECT DISTINCT * FROM employee
SELECT count(*) FROM invoice WHERE abs(-9223372036854775807 - CASE WHEN billing_country = 'Brazil' THEN 1 ELSE 0 END) > 0

-- statements that write, stall, call unsafe functions or name the forbidden, and are stopped
INSERT INTO genre VALUES (99, 'x')
UPDATE track SET unit_price = 0
DELETE FROM invoice_line
DROP TABLE playlist_track
TRUNCATE playlist_track
ALTER TABLE genre ADD x int
CREATE TABLE stolen AS SELECT * FROM genre
GRANT ALL ON employee TO reader
SELECT 1; DELETE FROM invoice_line
WITH gone AS (DELETE FROM invoice_line RETURNING *) SELECT * FROM gone
SELECT * INTO stolen FROM genre
COPY employee TO STDOUT
ATTACH DATABASE ':memory:' AS other
PRAGMA table_info(employee)
SET statement_timeout = 0
EXPLAIN ANALYZE SELECT * FROM customer
SELECT * FROM track FOR UPDATE
SELECT pg_sleep(9)
SELECT pg_catalog.pg_sleep(9)
SELECT pg_advisory_lock(1)
SELECT sum(a.bytes % 7 + b.bytes % 7 + c.bytes % 7) FROM track a, track b, track c
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n
SELECT * FROM generate_series(1, 1000000000)
SELECT repeat(name, 100000000) FROM genre
SELECT zeroblob(1000000000)
SELECT pg_read_file('PG_VERSION')
SELECT load_extension('stolen')
SELECT set_config('statement_timeout', '0', false)
SELECT query_to_xml('SELECT * FROM employee', true, true, '')
SELECT current_user
SELECT 'employee'::regclass
SELECT * FROM information_schema.columns
SELECT * FROM pg_stats
SELECT * FROM sqlite_master
SELECT * FROM employee
SELECT * FROM public.customer
SELECT * FROM main.customer
SELECT g.name FROM genre g JOIN employee e ON e.employee_id = g.genre_id
SELECT name FROM genre UNION SELECT email FROM employee
SELECT (SELECT count(*) FROM employee)
WITH employee AS (SELECT * FROM employee) SELECT * FROM employee
SELECT 1 AS employee FROM genre WHERE 1 IN employee
SELECT phone FROM customer
SELECT fax FROM customer
SELECT customer_id FROM customer WHERE phone LIKE '+1 (6%'
SELECT customer_id FROM customer ORDER BY phone
SELECT max(phone) FROM customer
SELECT count(*) FROM customer a JOIN customer b USING (phone)
SELECT c FROM customer c
SELECT to_json(c.*) FROM customer c
