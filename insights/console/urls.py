from django.contrib import admin
from django.urls import path, register_converter
from django.urls.converters import StringConverter

from insights.console.improve import access, evaluations, playground, reviews, tools
from insights.console.pilots import cost, dashboard, importing, report, setup, switches


class ToolName(StringConverter):
    regex = r"[\w().-]{1,64}"


register_converter(ToolName, "tool")
app_name = "console"
PAGES = {
    "dashboard": ("dashboard/", dashboard.dashboard),
    "tasks": ("dashboard/tasks/", dashboard.tasks),
    "report": ("report/", report.report),
    "reviews": ("review/", reviews.week),
    "review": ("review/<int:pk>/", reviews.review),
    "gaps": ("gaps/", reviews.gap_list),
    "tools": ("tools/", tools.health),
    "tool": ("tools/<tool:name>/", tools.one_tool),
    "playground": ("playground/", playground.playground),
    "cost": ("cost/", cost.cost),
    "runs": ("evaluations/", evaluations.runs),
    "run": ("evaluations/<int:pk>/", evaluations.run),
    "access": ("access/", access.access),
    "switches": ("switches/", switches.switches),
    "setup": ("setup/", setup.setup),
    "import": ("import/", importing.import_people),
}
urlpatterns = [path(route, admin.site.admin_view(view), name=name) for name, (route, view) in PAGES.items()]
