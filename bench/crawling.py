"""`seqbench crawl` beside a plain Scrapy spider with extruct: python -m bench.crawling [PAGES].

A loopback server replays the real articles of $SEQBENCH_MIRROR/pages in turn, each under many
addresses. Both sides are whole processes with no delay, and find the articles in one sitemap.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tabulate import tabulate
lazy import extruct
lazy from scrapy.crawler import AsyncCrawlerProcess
lazy from scrapy.spiders import SitemapSpider

from bench.timing import SEQBENCH, measured, module, once

PLAIN = {"Scrapy and extruct.extract": "all"}
TRIMMED = {"Scrapy and extruct on JSON-LD and microdata alone": "two"}


def articles():
    folder = Path(os.environ["SEQBENCH_MIRROR"], "pages")
    with (folder / "MANIFEST.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [folder / row["file"] for row in rows if row["kind"] == "article"]


def replaying(count):
    """A server of `count` pages, and its address."""
    pages = [file.read_bytes() for file in articles()]

    class Replay(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def log_message(self, *args):
            pass

        def do_GET(self):
            body, kind = b"", "text/html"
            if self.path == "/sitemap.xml":
                links = (f"<url><loc>{home}/page-{n}</loc></url>" for n in range(int(count)))
                body, kind = f"<urlset>{''.join(links)}</urlset>".encode(), "text/xml"
            elif self.path.startswith("/page-"):
                body = pages[int(self.path.removeprefix("/page-")) % len(pages)]
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    ThreadingHTTPServer.request_queue_size = 64
    server = ThreadingHTTPServer(("127.0.0.1", 0), Replay)
    return server, (home := f"http://127.0.0.1:{server.server_port}")


def serve(count):
    server, home = replaying(count)
    print(home, flush=True)
    server.serve_forever()


def plain_spider(home, out, syntaxes):
    chosen = {"syntaxes": ["json-ld", "microdata"]} if syntaxes == "two" else {}

    class Plain(SitemapSpider):
        name, sitemap_urls = "plain", (f"{home}/sitemap.xml",)

        def parse(self, response):
            data = extruct.extract(response.text, response.url, errors="ignore", **chosen)
            items = (*data.get("json-ld", ()), *data.get("microdata", ()))
            yield {"url": response.url, "reviews": [i for i in items if "ClaimReview" in str(i)]}

    servers = {"TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}
    process = AsyncCrawlerProcess(
        servers | {"FEEDS": {out: {"format": "jsonlines"}}, "LOG_LEVEL": "ERROR"}
    )
    process.crawl(Plain)
    process.start()
    with Path(out).open() as file:
        print(json.dumps({"pages": sum(1 for _ in file)}))


def plain_extract(file):
    print(extruct.extract(Path(file).read_bytes(), errors="ignore"))


def crawls(count, peers):
    with (
        subprocess.Popen(module("crawling", "serve", str(count)), stdout=subprocess.PIPE) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        try:
            home = server.stdout.readline().decode().strip()
            options = ("--via", "sitemap", "--delay", "0", "--json", "-o", f"{folder}/crawl")
            commands = {"seqbench crawl": (SEQBENCH, "crawl", home, *options)} | {
                name: module("crawling", "plain_spider", home, f"{folder}/{key}.jsonl", key)
                for name, key in peers.items()
            }
            for name, command in commands.items():
                used = once(*command, no_proxy="127.0.0.1")
                if (pages := json.loads(used.output)["pages"]) != count:
                    sys.exit(f"{name} read {pages} of {count} pages")
                yield [count, name, used.seconds, used.cpu, used.memory, count / used.cpu]
        finally:
            server.terminate()


def main(count=5000):
    # The plain spider would take many minutes over all the pages.
    rows = [*crawls(count // 10, PLAIN), *crawls(count, TRIMMED)]
    header = ["Pages", "Crawler", "s", "CPU s", "MiB", "Pages a CPU second"]
    print(tabulate(rows, header, "pipe", floatfmt=["", "", ".1f", ".1f", ".0f", ".0f"]))
    page = str(articles()[1])
    ours = measured(SEQBENCH, "extract", page).seconds
    theirs = measured(*module("crawling", "plain_extract", page)).seconds
    print(f"\nOne page: seqbench extract {ours:.2f} s, a script with extruct {theirs:.2f} s")


if __name__ == "__main__":
    job, *words = sys.argv[1:] or ["5000"]
    if job.isdigit():
        main(int(job))
    else:
        {f.__name__: f for f in (serve, plain_spider, plain_extract)}[job](*words)
