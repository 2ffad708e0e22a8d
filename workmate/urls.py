from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from agents.api import ConfirmationViewSet, ConversationViewSet, TaskViewSet
from chat.sign_in import SignOut
from knowledge.api import CollectionViewSet, DocumentViewSet, SearchView
from tools.api import ToolsView
from workmate import health

router = SimpleRouter(use_regex_path=False)
router.register("collections", CollectionViewSet, basename="collection")
router.register("documents", DocumentViewSet, basename="document")
router.register("conversations", ConversationViewSet, basename="conversation")
router.register("tasks", TaskViewSet, basename="task")
router.register("confirmations", ConfirmationViewSet, basename="confirmation")

api = [
    *router.urls,
    path("search/", SearchView.as_view()),
    path("tools/", ToolsView.as_view()),
    path("schema/", SpectacularJSONAPIView.as_view()),
]

urlpatterns = [
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("api/v1/", include(api)),
    # One sign-in page, so that every attempt is throttled and recorded.
    path("admin/login/", RedirectView.as_view(url="/sign-in/?next=/admin/")),
    path("admin/logout/", SignOut.as_view()),
    path("admin/", admin.site.urls),
    path("", include("chat.urls")),
]
