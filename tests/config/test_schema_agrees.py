"""The published schema and the parsers come from one declaration, and must accept the same rules."""

import jsonschema
import pytest

from atlaspack.config.kinds import parse_keys
from atlaspack.config.schema import RULE_KINDS
from atlaspack.errors import AtlasError
from tests.support import noise, save

VALUES = [
    *(0, 3, 2.0, 2.5, -1, True, False, "", "a", "auto", "once", "center", "#ff00ff", "hole"),
    *([], [1], [1, 2], [1, 2, 0, 4], ["a", "a"], ["a", "b"], [[1, 2], []], ["center", [1, 2]], [True, 1]),
    *({}, {"": 1}, {"a": 1}, {"a": "b"}, {"a": [1, 2]}, {"a": [[1, 2, 3, 4], "visible", []]}, {"cell": 4}),
]


@pytest.mark.parametrize(("table", "needed"), [("files", {"match": "a"}), ("sequences", {})])
def test_the_schema_takes_what_the_parser_takes(table, needed):
    schema = RULE_KINDS[table].schema
    validator = jsonschema.Draft202012Validator(schema)
    for rules in ([needed | {key: value}] for key in schema["items"]["properties"] for value in VALUES):
        if validator.is_valid(rules):
            parse_keys({table: rules}, RULE_KINDS, str)
        else:
            with pytest.raises(AtlasError):
                parse_keys({table: rules}, RULE_KINDS, str)


def test_a_mistake_in_the_rules_of_one_atlas_fails_no_other(cli):
    config = 'source = "art"\n[atlas.good]\n[[atlas.bad.sequences]]\nfsp = 5'
    save(".", {"art/a.png": noise(2, 2), "atlaspack.toml": config})
    assert "atlas.bad.sequences[1].fsp: unknown key" in cli("build", code=2).err
    cli("check --name good")
