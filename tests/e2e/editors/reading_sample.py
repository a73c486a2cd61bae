"""The document that the editors' tests of the reading aids read."""

PARTS = ["intake", "impeller", "casing", "bearing", "motor", "seal", "outlet", "gauge"]
HANDBOOK = "# Pump handbook\n\n" + "".join(
    f"## The {part}\n\nThe {part} of the **pump** must be inspected every {n + 2} weeks by the operator.\n\n"
    + "".join(f"See also sheet {n}{sheet}.\n\n" for sheet in "abcd")
    for n, part in enumerate(PARTS)
)
GLOSSARY = "terms:\n  check valve: A valve that lets water pass one way.\n"
HARD = "Voilà 🙂 the café check valve necessitates replacement subsequent to 90 days of operation."
MARKUP = "[run](command:inview.restart) <b>bold</b> %{x}"
EASY = f"Voilà 🙂 change the café check valve after 90 days. {MARKUP}"
EASIER = "Change the café check valve after 90 days."


def set_up(sandbox, entry):
    sandbox.write_all({"handbook.md": HANDBOOK, ".ai/glossary.yaml": GLOSSARY})
    sandbox.write(sandbox.user_settings, f"offline: true\nlanguage: de\nmodel: local\nmodels: {{local: {entry}}}\n")
