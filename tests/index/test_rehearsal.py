"""A resting worker is readied for the languages that are likeliest to be saved."""

from pathlib import Path

from inview.index.rehearsal import rehearsal
from inview.syntax.languages import detect


def test_the_commonest_languages_with_a_grammar_are_rehearsed_once_each(tmp_path):
    counts = {".md": 9, "": 9, ".json": 9, ".go": 8, ".js": 7, ".mjs": 6, ".py": 5, ".rs": 1}
    jobs = rehearsal(tmp_path, [f"src/{n}{suffix}" for suffix, count in counts.items() for n in range(count)])
    assert [detect(Path(job.path.decode()).name).name for job in jobs] == ["go", "javascript", "python"]
