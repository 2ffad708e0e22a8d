from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from agents.api.cards import ConfirmationViewSet, UndoView
from agents.api.chain_requests import RequestViewSet, StepDecisionView
from agents.api.conversations import ConversationViewSet
from agents.api.playbooks import PlaybookViewSet, SaveAsPlaybookView
from agents.api.preferences import PreferenceViewSet
from agents.api.tasks import TaskViewSet
from agents.api.triggers import ScheduleViewSet, WebhookView
from chat.pages.auth.sign_in import SignOut
from insights.api import FeedbackView
from insights.console import navigation
from knowledge.api import CollectionViewSet, DocumentViewSet, SearchView
from tools.api.calls import ToolsView
from tools.api.files import FilesView, FileView, ResultView
from tools.api.notices import NoticeViewSet
from tools.api.standing_approvals import StandingApprovalViewSet
from workmate.web import health, metrics, outages

router = SimpleRouter(use_regex_path=False)
router.register("collections", CollectionViewSet, basename="collection")
router.register("documents", DocumentViewSet, basename="document")
router.register("conversations", ConversationViewSet, basename="conversation")
router.register("tasks", TaskViewSet, basename="task")
router.register("confirmations", ConfirmationViewSet, basename="confirmation")
router.register("preferences", PreferenceViewSet, basename="preference")
router.register("notices", NoticeViewSet, basename="notice")
router.register("playbooks", PlaybookViewSet, basename="api-playbook")
router.register("schedules", ScheduleViewSet, basename="api-schedule")
router.register("standing-approvals", StandingApprovalViewSet, basename="standing-approval")
router.register("requests", RequestViewSet, basename="api-request")

api = [
    *router.urls,
    path("search/", SearchView.as_view()),
    path("tools/", ToolsView.as_view()),
    path("calls/<uuid:pk>/undo/", UndoView.as_view()),
    path("tasks/<uuid:pk>/feedback/", FeedbackView.as_view()),
    path("tasks/<uuid:pk>/playbook/", SaveAsPlaybookView.as_view()),
    path("request-steps/<int:pk>/decision/", StepDecisionView.as_view()),
    path("webhooks/<uuid:pk>/", WebhookView.as_view(), name="webhook"),
    path("files/", FilesView.as_view()),
    re_path(r"^files/(?P<reference>f-[0-9a-f]{10})/\Z", FileView.as_view(), name="file"),
    re_path(r"^results/(?P<reference>r-[0-9a-f]{10})/(?P<kind>csv|json)/\Z", ResultView.as_view(), name="result"),
    path("schema/", SpectacularJSONAPIView.as_view()),
]

handler500 = outages.server_error
urlpatterns = [
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("metrics", metrics.metrics),
    path("api/v1/", include(api)),
    # One sign-in page, so that every attempt is throttled and recorded.
    path("admin/login/", RedirectView.as_view(url="/sign-in/?next=/admin/")),
    path("admin/logout/", SignOut.as_view()),
    path("admin/password_change/", RedirectView.as_view(pattern_name="password")),
    path("admin/", admin.site.admin_view(navigation.home)),
    path("admin/console/", include("insights.console.urls")),
    path("admin/", admin.site.urls),
    path("", include("chat.urls")),
]
