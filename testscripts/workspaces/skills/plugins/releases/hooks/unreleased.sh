grep -q '^## Unreleased' CHANGELOG.md || echo 'CHANGELOG.md has no Unreleased section' >&2
