from seqbench.loaders.debates.running_text import split_transcript


def test_turns_sentences_and_reactions():
    text = (
        "Good evening.\r\n\r\nMR. SMITH: Gov. Jones, the U.S. Army spent $1.5 billion. Why? It "
        'was\nsaid to be "enough." (APPLAUSE) So do I. Thanks.\n\nJones: No.\n'
    )
    rows = split_transcript("debate.txt", text)
    assert rows.select("speaker", "text").rows() == [
        ("", "Good evening."),
        ("MR. SMITH", "Gov. Jones, the U.S. Army spent $1.5 billion."),
        ("MR. SMITH", "Why?"),
        ("MR. SMITH", 'It was said to be "enough."'),
        ("SYSTEM", "(APPLAUSE)"),
        ("MR. SMITH", "So do I."),
        ("MR. SMITH", "Thanks."),
        ("Jones", "No."),
    ]
    assert rows["id"][-1] == "debate:8"
