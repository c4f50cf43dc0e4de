from pathlib import Path

import click

from frontlist.terminal import count, plain, tell, warn
from wrappers.extract.records import extract, wanted
from wrappers.learn.choices import LEGEND
from wrappers.learn.config_file import write_config
from wrappers.learn.dtd import read_dtd
from wrappers.learn.examples_file import read_examples
from wrappers.learn.learner import learn

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("examples_path", metavar="EXAMPLES", type=_FILE)
@click.option("--single", is_flag=True, help="Each page is one record, as a book's own page is.")
@click.option("--schema", metavar="DTD", type=_FILE, help="What a record is made of. Default: what the examples show.")
@click.option("--explain", is_flag=True, help="Print each object's candidate rules, and why one won.")
@click.option("-o", "--output", metavar="CONFIG", type=_FILE, required=True, help="The config to write.")
def command(examples_path: Path, single: bool, schema: Path | None, explain: bool, output: Path) -> None:
    """Learn a config from marked records on saved pages. EXAMPLES has one record a line:

    \b
    {"page": "new.html", "fields": {"title": ["Tides"], "link": ["/b/1"]}}
    """
    examples = read_examples(examples_path)
    pages = list({id(example.page): example.page for example in examples}.values())
    learned = learn(examples, single=single, schema=read_dtd(schema) if schema else None)
    write_config(output, learned.rules, pages, [examples_path, *filter(None, [schema])])
    if explain:
        click.echo(plain("\n\n".join([LEGEND, *("\n".join(choice.lines()) for choice in learned.choices)])))
    warn(output.stem, learned.warnings)
    found = sum(len(wanted(extract(learned.rules, page).records, learned.rules.filters)) for page in pages)
    tell(f"Wrote {output}. Its rules find {count(found, 'record')} on {count(len(pages), 'page')}.")
