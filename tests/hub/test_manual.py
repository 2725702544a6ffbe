from tests.manual import follow


def test_the_pages_commands_run(cli, mirror, reviews, write):
    reviews('licence = "CC0"\nmay_redistribute = true\n')
    write("debate.txt", "A: We cut taxes by 40 percent.\nB: Thank you.\n")
    follow("hub.md", cli)
