"""Writes the made-up raw files in loaders/demo_files, in the four datasets' own formats.

Each has a planted signal, and the quirks of the real files that the loaders must survive.
"""

import gzip
import io
import random
import tarfile
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "loaders" / "demo_files"
dice = random.Random(0)

THINGS = ["bridge", "harbour", "library", "tram", "orchard", "lighthouse", "market", "reservoir"]
TOWNS = ["Northville", "Eastport", "Southfield", "Westbury", "Midtown"]
SCALES = {
    "pomt": ["false", "half-true", "true"],
    "snes": ["false", "true"],
    "goop": ["0", "10"],
}
CUES = ["records contradict", "records partly support", "records confirm"]


def write(name: str, content: str | bytes) -> None:
    path = FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_tar(name: str, files: dict[str, str]) -> None:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for member, text in files.items():
            entry = tarfile.TarInfo(member)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    write(name, gzip.compress(buffer.getvalue(), mtime=0))


def lines(rows: list[list[object]], separator: str = "\t", end: str = "\n") -> str:
    return "".join(separator.join(map(str, row)) + end for row in rows)


def claims() -> None:
    splits: dict[str, list[list[object]]] = {"train": [], "dev": []}
    snippets = {}
    for site, scale in SCALES.items():
        test = []
        for number in range(100):
            claim_id, thing = f"{site}-{number:05}", f"{dice.choice(TOWNS)} {dice.choice(THINGS)}"
            grade = min(dice.randrange(len(scale)), dice.randrange(len(scale) + 2))
            cue = CUES[grade * 2 // (len(scale) - 1)]
            claim = dice.choice(['"', ""]) + f"The {thing} cost {dice.randrange(2, 900)} million."
            speaker = dice.choice(["None", "Party A", "Party B"])
            row = [claim_id, claim, scale[grade], f"/{scale[grade]}/{number}"]
            row += [f"Rated {scale[grade]}.", "None", speaker, "None", "['budget']"]
            row += [f"{scale[grade]}: {thing}", "May 1, 2018", "None", "['None']"]
            (test if number >= 80 else splits["dev" if number >= 60 else "train"]).append(row)
            texts = [cue if dice.random() < 0.6 else dice.choice(CUES) for _ in range(3)]
            found = [
                [rank, thing, f"Made-up {text} it.", f"https://example.org/{claim_id}/{rank}"]
                for rank, text in enumerate(texts, 1)
            ]
            if number % 25:
                snippets[f"snippets/{claim_id}"] = lines(found)
        write(f"claims/test/test-{site}.tsv", lines([r[:2] + r[3:] for r in test]).rstrip("\n"))
        write(f"claims/test/test-{site}-labels.tsv", lines([[r[0], r[2]] for r in test[::-1]]))
    for split, rows in splits.items():
        write(f"claims/{split}.tsv", lines(rows))
    write_tar("claims/snippets.tar.gz", snippets)


def debates() -> None:
    for number in range(12):
        rows = []
        for line in range(1, 61):
            thing, factual = f"{dice.choice(TOWNS)} {dice.choice(THINGS)}", dice.random() < 0.2
            text = (
                f"Spending on the {thing} {dice.choice(['rose', 'fell'])} "
                f"by {dice.randrange(90)} percent."
                if factual
                else dice.choice(
                    [f"We love the {thing}.", f'"Visit the {thing}," I say.', "Thank you."]
                )
            )
            rows.append([line, dice.choice("AB"), text, int(dice.random() < (0.02, 0.6)[factual])])
        name = f"made_up_{number:02}.tsv"
        if number < 5:
            write(f"debates/training/{name}", lines(rows))
        else:
            write(f"debates/test/{name}", lines([row[:3] for row in rows]))
            write(f"debates/test_annotated/{name}", lines(rows, end="\r\n").rstrip())


def sessions() -> None:
    header = (
        "session_id,session_position,session_length,track_id_clean,skip_1,skip_2,skip_3,"
        "not_skipped,context_switch,no_pause_before_play,short_pause_before_play,"
        "long_pause_before_play,hist_user_behavior_n_seekfwd,hist_user_behavior_n_seekback,"
        "hist_user_behavior_is_shuffle,hour_of_day,date,premium,context_type,"
        "hist_user_behavior_reason_start,hist_user_behavior_reason_end\n"
    )
    rows: list[list[object]] = []
    for number in range(201):
        length, habit, skip, start = dice.randint(10, 20), dice.betavariate(1, 1), False, "appload"
        for position in range(1, length + 1):
            skip = skip if position > 1 and dice.random() < 0.3 else dice.random() < habit
            end = "fwdbtn" if skip else "trackdone"
            play = [f"s{number:03}", position, length, f"t{dice.randrange(500)}", skip, skip, skip]
            rest = [not skip, 0, 1, 0, 0, 0, 0, False, 12, "2018-07-15", True, "radio", start, end]
            rows.append(play + rest)
            start = end
    cut_off = header + lines(rows[:-3], ",")
    write("sessions/user_mini_data.tar.gz", gzip.compress(cut_off.encode(), mtime=0))


def gaze() -> None:
    header = (
        "participant,question,version,viewingTimeSec,fixationCount,saccadeCount,"
        "meanFixationDuration,meanSaccadeDuration,meanPupilDiamater,meanPupilDiamaterFixation,"
        "minFixationDuration,maxFixationDuration,minSaccadeDuration,maxSaccadeDuration,"
        "viewingTimeSec_S2,believability\n"
    )
    events_header = "starttime,duration,eventType,eventIdx,meanPupilDiameter,meanX,meanY\n"
    rows, files = [], {}
    lengths = [dice.gauss(12, 1) for _ in range(25)]
    for reader in range(1, 7):
        pace = dice.uniform(0.7, 1.3)
        for item, length in enumerate(lengths, 1):
            version = ("true", "fake")[(reader + item) % 2]
            time = round(pace * (length + 1.5 * (version == "fake") + dice.gauss(0, 1.5)), 1)
            rest = [dice.randint(low, 2 * low) for low in (150, 20, 3, 3, 60, 400, 3, 50, 10, 2)]
            rows.append([reader, item, version, time, int(4 * time), int(5 * time), *rest])
            events = [
                [
                    1000 * at,
                    200,
                    ("Saccade", "Fixation")[at % 2],
                    at,
                    0.7,
                    dice.randrange(1920),
                    "NaN",
                ]
                for at in range(4)
            ]
            files[f"P{reader:02}_S{item:02}_{version}.csv"] = events_header + lines(events, ",")
    write("gaze/D2-Processed-features.csv", header + lines(rows, ","))
    write_tar("gaze/D3-Eye-movements-data.tar.gz", files)


if __name__ == "__main__":
    claims()
    debates()
    sessions()
    gaze()
