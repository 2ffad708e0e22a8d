import httpx2
import pytest

from workmate.web.headers import CONTENT_POLICY


@pytest.mark.parametrize("path", ["/sign-in/", "/", "/missing", "/healthz", "/api/v1/tasks/", "/static/chat/chat.js"])
def test_every_response_carries_the_strict_policy(stack, path):
    headers = httpx2.get(stack.url + path, trust_env=False).headers
    assert (headers["Content-Security-Policy"], headers["X-Content-Type-Options"]) == (CONTENT_POLICY, "nosniff")


def test_a_download_keeps_its_own_policy(stack):
    api = stack.api("east")
    reference = api.post("files/", files={"file": ("a.html", b"<p>Hi</p>")}).json()["reference"]
    assert api.get(f"files/{reference}/").headers["Content-Security-Policy"].startswith("sandbox")


def test_admin_works_under_its_policy_which_allows_no_inline_script(stack, sign_in):
    page = sign_in(stack, "admin")  # A violation on any page fails this fixture.
    for path in ("/security/second-factor/", "/admin/permissions/user/", "/admin/permissions/provider/add/"):
        policy = page.goto(path).headers["content-security-policy"]
    page.get_by_text("Add another Group mapping").click()
    page.locator("#mappings-group .select2:visible").first.click()
    page.get_by_role("option", name="Accountant").wait_for()
    assert "script-src 'self' 'unsafe-eval';" in policy
