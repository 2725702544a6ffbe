"""The loopback servers, which live in the process that prepares the inputs."""

import threading
from functools import cache

lazy from bench.crawling import replaying
lazy from tests.hub.server import TOKEN, Hub


@cache
def hub():
    return Hub()


def start_hub():
    """Gives the settings that huggingface_hub and datasets must find when they are imported."""
    return {
        **dict.fromkeys(("HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_TELEMETRY"), "1"),
        **dict.fromkeys(("HF_HUB_OFFLINE", "HF_UPDATE_DOWNLOAD_COUNTS"), "0"),
        "HF_ENDPOINT": hub().url,
        "HF_TOKEN": TOKEN,
        "no_proxy": "127.0.0.1",
    }


def empty_hub():
    hub().repos.clear()
    hub().uploads.clear()


def site(pages):
    server, home = replaying(pages)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return {"home": home}
