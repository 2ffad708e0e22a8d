from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from demo.tools.business import Numbered, Yuan, after, business_system, given, read, record_id, write
from tools.plugin import Aliases, Arguments, Context, Preview, Result, Undo, tool

CRM = business_system("crm", "CRM")
Stage = Annotated[
    Literal["lead", "proposal", "negotiation", "won", "lost"],
    Aliases(
        lead=["prospect", "线索", "初步接触"],
        proposal=["quoted", "方案", "报价", "已报价"],
        negotiation=["negotiating", "谈判", "商务谈判"],
        won=["closed won", "赢单", "成交", "已成交"],
        lost=["closed lost", "输单", "丢单"],
    ),
]


class OpportunityChange(Arguments):
    opportunity_id: Annotated[str, record_id("OP")] = Field(description="From get_customer.")
    stage: Stage | None = Field(None, description="The new stage.")
    amount: Yuan | None = Field(None, description="The new expected value in CNY.")
    expected_close: date | None = Field(None, description="The new expected closing day.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.stage or self.amount or self.expected_close):
            raise ValueError("give a stage, an amount or an expected_close")
        return self


class Opportunity(Numbered):
    name: str
    customer: str
    stage: str
    amount: float
    expected_close: date


def preview_change(arguments: OpportunityChange, context: Context) -> Preview:
    before = Opportunity.model_validate(read(context, f"opportunities/{arguments.opportunity_id}", Opportunity.domain))
    return Preview(
        action=f"Update the opportunity “{before.name}” with {before.customer}",
        affects=[f"Its owner ({before.owner}) and everyone who can open the customer's file see the change."],
        reversible=True,
        amount=arguments.amount or before.amount,
        before=before,
        after=before.model_copy(update=arguments.model_dump(exclude_none=True, exclude={"opportunity_id"})),
    )


@tool(
    title="Update an opportunity",
    use_when="a deal has moved on, or its value or closing day has changed.",
    not_for="remarks (add_customer_note).",
    cannot="create an opportunity or an order.",
    aliases=("move a deal", "mark a deal as won", "更新商机", "修改商机阶段"),
    group="customers",
    version=1,
    label="crm.write",
    effect="write",
    system=CRM,
    preview=preview_change,
    idempotent=True,
)
def update_opportunity(arguments: OpportunityChange, context: Context) -> Result[Opportunity]:
    """Changes a sales opportunity's stage, amount or expected closing day."""
    path, change = f"opportunities/{arguments.opportunity_id}", given(arguments, "opportunity_id")
    answer = write(context, "PATCH", path, Opportunity.domain, change)
    earlier = {name: answer["before"][name] for name in change} | {"opportunity_id": arguments.opportunity_id}
    return Result(after(answer, Opportunity), object=arguments.opportunity_id, undo=Undo("update_opportunity", earlier))
