"""django-oauth-toolkit's OpenID provider, as a program: `python -m tests.support.oidc_provider FOLDER PORT`.

Whoever comes is signed in. FOLDER/claims.json overrides the ID token's claims, and its `forge` spoils the signature.
"""

import json
import sys
from pathlib import Path
from wsgiref.simple_server import make_server

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.urls import include, path
from joserfc import jws, jwt
from joserfc.jwk import OctKey, RSAKey

CLIENT_ID, SECRET = "workmate", "s3cret: +&/"


def signed_in(respond):
    from django.contrib.auth.models import User

    def middleware(request):
        request.user = User.objects.get()
        return respond(request)

    return middleware


def validator(folder):
    from oauth2_provider.oauth2_validators import OAuth2Validator

    class Validator(OAuth2Validator):
        def get_id_token_dictionary(self, *arguments):
            claims, expires = super().get_id_token_dictionary(*arguments)
            return claims | json.loads((folder / "claims.json").read_text()), expires

        def finalize_id_token(self, claims, *arguments):
            token = super().finalize_id_token(claims, *arguments)
            header = jws.extract_compact(token.encode()).headers()
            match claims.get("forge"):
                case "other key":
                    return jwt.encode(header, claims, RSAKey.generate_key(2048))
                case "client secret":
                    return jwt.encode(header | {"alg": "HS256"}, claims, OctKey.import_key(SECRET))
                case "unsigned":
                    return f"eyJhbGciOiJub25lIn0.{token.split('.')[1]}."
            return token

    return Validator


if __name__ == "__main__":
    folder, port = Path(sys.argv[1]), int(sys.argv[2])
    key = RSAKey.generate_key(2048).as_pem(private=True).decode()
    settings.configure(
        SECRET_KEY="test",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "oauth2_provider"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "file:provider?mode=memory"}},
        MIDDLEWARE=[f"{__name__}.signed_in"],
        OAUTH2_PROVIDER={
            "OIDC_ENABLED": True,
            "OIDC_RSA_PRIVATE_KEY": key,
            "PKCE_REQUIRED": True,
            "SCOPES": {"openid": "", "profile": "", "email": ""},
            "OAUTH2_VALIDATOR_CLASS": f"{__name__}.Validator",
        },
    )
    django.setup()
    Validator = validator(folder)
    urlpatterns = [path("o/", include("oauth2_provider.urls"))]
    call_command("migrate", verbosity=0)
    django.apps.apps.get_model("auth.User").objects.create(username="someone")
    django.apps.apps.get_model("oauth2_provider.Application").objects.create(
        client_id=CLIENT_ID,
        client_secret=SECRET,
        hash_client_secret=False,
        client_type="confidential",
        authorization_grant_type="authorization-code",
        redirect_uris="http://testserver/sign-in/returned/",
        algorithm="RS256",
        skip_authorization=True,
    )
    server = make_server("127.0.0.1", port, get_wsgi_application())
    print("ready", flush=True)
    server.serve_forever()
