from fastapi import FastAPI


def attach_to(app: FastAPI) -> None:
    pass
