"""Projects' weekly progress reports."""

from datetime import date, datetime, timedelta
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from demo.tools import api
from demo.tools.fields import PageArguments, record_id
from tools.plugin import Aliases, Arguments, Context, Mark, Preview, Record, Result, tool

PROJECTS = api.system("projects", "Projects")
Status = Annotated[
    Literal["on_track", "at_risk", "delayed", "finished"],
    Aliases(
        on_track=["on schedule", "green", "正常", "按计划"],
        at_risk=["amber", "有风险"],
        delayed=["late", "behind", "延期", "已延期"],
        finished=["done", "complete", "completed", "完成", "已完成"],
    ),
]


class ProgressQuery(PageArguments):
    query: str | None = Field(None, max_length=200, description="A project id, or part of its name.")
    status: Status | None = Field(None, description="The reported status.")
    as_of: date | None = Field(None, description="A day in an earlier week, to see how things stood then.")


class Update(Arguments):
    project_id: Annotated[str, record_id("PJ", 3)] = Field(description="From get_project_progress.")
    status: Status = Field(description="How the project stands.")
    percent: int | None = Field(None, ge=0, le=100, description="How much is complete. Needed unless it is finished.")
    summary: str = Field(max_length=1000, description="What was done this week, and what is next.")

    @model_validator(mode="after")
    def _percent_fits_status(self) -> Self:
        if self.status == "finished" and self.percent not in (None, 100):
            raise ValueError("a finished project is at 100 percent")
        if self.status == "finished":
            self.percent = 100
        if self.percent is None:
            raise ValueError("give the percent of a project that is not finished")
        return self


class Progress(Record):
    domain = "projects"

    id: str
    name: str
    week: date
    status: str
    percent: int
    summary: str
    author: str
    region: Annotated[str | None, Mark.REGION]
    owner: Annotated[str, Mark.OWNER]
    department: Annotated[str, Mark.DEPARTMENT]


class Projects(BaseModel):
    projects: list[Progress]


@tool(
    title="Project progress",
    suggestion="Which projects are at risk?",
    use_when="someone asks how projects stand, or which are late or have yet to report.",
    cannot="show tasks or budgets.",
    aliases=("project status", "weekly progress", "项目进度", "项目周报"),
    group="projects",
    version=1,
    label="projects.read",
    effect="read",
    system=PROJECTS,
    if_empty="No project that you may see matches. Try fewer filters.",
)
def get_project_progress(arguments: ProgressQuery, context: Context) -> Result[Projects]:
    """Gives each project's latest weekly report. `week` is the Monday of its week."""
    return api.read_page(context, "projects", Progress.domain, arguments, Projects)


def _report(arguments: Update, context: Context) -> dict[str, object]:
    return api.values_of(arguments, "project_id") | {"author": context.user.username}


def preview_update(arguments: Update, context: Context) -> Preview:
    before = Progress.model_validate(api.read(context, f"projects/{arguments.project_id}", Progress.domain))
    today = datetime.now(context.zone).date()
    return Preview(
        action=f"Report this week's progress on “{before.name}”",
        affects=["Everyone who can see the project gets this as its latest report."],
        reversible=False,
        undo_note="Another report in the same week takes its place.",
        before=before,
        after=before.model_copy(update=_report(arguments, context) | {"week": today - timedelta(today.weekday())}),
    )


@tool(
    title="Report project progress",
    use_when="someone gives this week's update on a project, or says that it is finished.",
    cannot="create a project, or change an earlier week's report.",
    aliases=("submit a weekly update", "mark a project as done", "提交周报", "更新项目进度"),
    group="projects",
    version=1,
    label="projects.update",
    effect="write",
    system=PROJECTS,
    preview=preview_update,
    idempotent=True,
)
def submit_progress_update(arguments: Update, context: Context) -> Result[Progress]:
    """Files this week's report on a project."""
    path = f"projects/{arguments.project_id}/progress"
    answer = api.write(context, "POST", path, Progress.domain, _report(arguments, context))
    return Result(api.changed_record(answer, Progress), object=arguments.project_id)
