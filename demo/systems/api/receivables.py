from fastapi import APIRouter

from demo.company import TIME_ZONE
from demo.systems.database import Row, pool
from demo.systems.listing import Asked, View, Within

router = APIRouter(tags=["receivables"])
INVOICES = View(
    "invoices",
    f"""
    SELECT invoices.*, name AS customer, region, owner, department, amount - collected AS outstanding,
           CASE WHEN collected >= amount THEN 'paid'
                WHEN due_on < (now() AT TIME ZONE '{TIME_ZONE}')::date THEN 'overdue' ELSE 'not_yet_due' END AS status
    FROM invoices JOIN customers ON customers.id = customer_id
    """,
    searched="concat_ws(' ', id, order_id, customer)",
    dated="due_on",
)
TARGETS = View("targets", "SELECT * FROM collection_targets")


@router.get("/invoices")
def invoices(asked: Asked) -> Row:
    return INVOICES.page(asked)


@router.get("/collection-targets")
def collection_targets(sight: Within) -> Row:
    with pool.connection() as database:
        return {"targets": database.execute(f"{TARGETS.visible} ORDER BY region", sight.model_dump()).fetchall()}


@router.get("/reports/collections")
def collection_totals(asked: Asked) -> Row:
    """Totals of the invoices that fall due in the range, for each place that they belong to."""
    query = f"""
        SELECT region AS "group", region, department, owner,
               count(*) AS invoices, sum(amount) AS amount, sum(collected) AS collected
        FROM ({INVOICES.matching}) AS matching GROUP BY 2, 3, 4 ORDER BY 1
    """
    with pool.connection() as database:
        return {"totals": database.execute(query, asked.parameters).fetchall()}
