"""Weather from Open-Meteo."""

from datetime import date

from pydantic import BaseModel, Field, HttpUrl

from common.translation.messages import Message
from tools.plugin import Access, Arguments, Context, Link, Options, Result, SignIn, System, ToolError, tool

# WMO weather codes, each standing for those up to the next.
SKIES = {
    0: Message("clear"),
    1: Message("mainly clear"),
    2: Message("partly cloudy"),
    3: Message("overcast"),
    45: Message("fog"),
    51: Message("drizzle"),
    56: Message("freezing drizzle"),
    61: Message("light rain"),
    63: Message("rain"),
    65: Message("heavy rain"),
    66: Message("freezing rain"),
    71: Message("light snow"),
    73: Message("snow"),
    75: Message("heavy snow"),
    77: Message("snow grains"),
    80: Message("rain showers"),
    82: Message("violent rain showers"),
    85: Message("snow showers"),
    95: Message("thunderstorm"),
    96: Message("thunderstorm with hail"),
}


class WeatherOptions(Options):
    geocoding_address: HttpUrl = Field(
        HttpUrl("https://geocoding-api.open-meteo.com/"), description="Turns place names into coordinates."
    )


class WeatherQuery(Arguments):
    place: str = Field(min_length=2, max_length=80, description="A town's name alone.", examples=["Hangzhou", "深圳"])
    country: str | None = Field(None, pattern="^[A-Z]{2}$", description="Its country code.", examples=["CN"])
    days: int = Field(3, ge=1, le=16, description="How many days, from today.")


class Place(BaseModel):
    name: str
    latitude: float
    longitude: float
    admin1: str = ""
    country: str = ""

    def __str__(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, [self.name, self.admin1, self.country])))


class Places(BaseModel):
    results: list[Place] = []  # Left out when nothing matches.


class Daily(BaseModel):
    time: list[date]
    weather_code: list[int | None]
    temperature_2m_min: list[float | None]
    temperature_2m_max: list[float | None]
    precipitation_probability_max: list[int | None]
    wind_speed_10m_max: list[float | None]


class Answer(BaseModel):
    daily: Daily


class Day(BaseModel):
    date: date
    sky: str
    low_celsius: float | None
    high_celsius: float | None
    chance_of_rain_percent: int | None
    wind_km_per_hour: float | None


class Forecast(BaseModel):
    place: str
    source: str = "Open-Meteo.com"
    days: list[Day]


def _get(link: Link, path: str, query: dict[str, str | float], address: str = "") -> bytes:
    key = {"apikey": link.secret} if link.secret else {}
    return link.client(address=address).get(path, params=query | key).raise_for_status().content


def _forecast(asked: WeatherQuery, link: Link) -> Result[Forecast]:
    assert isinstance(link.options, WeatherOptions)
    query: dict[str, str | float] = {
        "name": asked.place,
        "count": 4,
        "language": "en" if asked.place.isascii() else "zh",
    }
    query |= {"countryCode": asked.country} if asked.country else {}
    places = Places.model_validate_json(_get(link, "v1/search", query, str(link.options.geocoding_address))).results
    if not places:
        way = Message("Give the town's name alone, or its English name, or a larger town near it.")
        raise ToolError("not_found", "No place has this name.", way_forward=way)
    place, *namesakes = places

    query = {"latitude": place.latitude, "longitude": place.longitude, "forecast_days": asked.days, "timezone": "auto"}
    query["daily"] = ",".join(list(Daily.model_fields)[1:])
    daily = Answer.model_validate_json(_get(link, "v1/forecast", query)).daily
    days = [
        Day.model_validate(dict(zip(Day.model_fields, (day, _sky(code), *figures), strict=True)))
        for day, code, *figures in zip(*daily.model_dump().values(), strict=False)
    ]
    others = Message("Other places of this name: {places}.", places="; ".join(map(str, namesakes)))
    return Result(Forecast(place=str(place), days=days), next_actions=(others,) if namesakes else ())


def _sky(code: int | None) -> str:
    return "unknown" if code is None else SKIES[max(known for known in SKIES if known <= max(code, 0))]


def _probe(context: Context) -> Access:
    _forecast(WeatherQuery(place="Berlin"), context.link)
    return Access(can_read=True)


WEATHER = System(
    name="weather",
    title="Weather (Open-Meteo)",
    address_example="https://api.open-meteo.com/",
    sign_ins=(SignIn.NONE, SignIn.TOKEN),
    options=WeatherOptions,
    probe=_probe,
)


@tool(
    title="Get the weather",
    worded=("sky",),
    use_when="someone asks about the weather today or in the next 16 days.",
    cannot="give past weather, or warnings.",
    aliases=("forecast", "will it rain", "temperature", "天气", "气温", "下雨"),
    group="web",
    version=1,
    label="weather.read",
    effect="read",
    system=WEATHER,
    sends_out="place",
    public=True,
)
def get_weather(arguments: WeatherQuery, context: Context) -> Result[Forecast]:
    """Gives a town's daily forecast, in its local dates."""
    return _forecast(arguments, context.link)
