# What each program does to the paths in its arguments. docs/hosts/hook.md describes the keys.
#
# An entry's key lists programs, or programs with a subcommand, on one line. Only the entries that a command needs
# are parsed, so an entry cannot refer to another. A list of options is a string of their names, without dashes.

# Programs that change none of their arguments.
cat, head, tail, less, more, ls, stat, wc, grep, egrep, fgrep, rg, jq, diff, cmp, comm, cut, tr, nl, tac, od: {}
hexdump, strings, column, paste, file, du, df, bat, sha256sum, sha512sum, sha1sum, md5sum, shasum, cksum: {}
realpath, readlink, basename, dirname, base64, fold, rev, zcat, zgrep, zipinfo, yamllint: {}
echo, printf, test, [, true, false, :, pwd, which, type, sleep, date, seq, set, exit: {}
Get-ChildItem, Get-Content, Get-Item, Get-Location, Get-FileHash, Select-String, Test-Path: {}

# Programs whose arguments are a language of their own.
cp, mv, ln, install: {handler: copy}
find: {handler: find}
git: {handler: git}
patch: {handler: patch}
apply_patch, applypatch: {handler: apply_patch}
evaluate: {handler: evaluate}
wget: {handler: wget, changes: [{op: maybe, operands: words}]}

git status, git add, git commit, git blame, git grep, git ls-files, git ls-tree, git cat-file, git check-ignore: {}
git rev-parse, git reset, git shortlog, git rev-list, git check-attr, git describe, git branch, git tag: {}
git remote, git fetch, git push: {}
git diff, git log, git show: {values: output, changes: [{op: write, option: output}]}
git archive: {values: o output format prefix remote, changes: [{op: write, option: o output}]}
git rm: {changes: [{op: remove, operands: all, unless: cached n dry-run}]}
git restore:
  values: s source
  changes:
    - {op: write, uncertain: true, operands: all, unless: S staged}
    - {op: write, uncertain: true, operands: all, if: W worktree}

# Wrappers.
command, builtin, exec, nohup, setsid, busybox: {values: a, wrapper: {same_shell: true, unless: v V}}
nice, ionice, stdbuf, time: {values: n c i o e f adjustment format output, wrapper: {same_shell: true}}
timeout: {values: s k signal kill-after, wrapper: {skip: 1}}
env: {values: u C S unset chdir split-string, wrapper: {directory: C chdir, command: S split-string}}
sudo, doas: {values: u g h p C D T U user group host prompt chdir, wrapper: {directory: D chdir}}
uv, uv tool: {values: directory project cache-dir config-file color, changes: [{op: maybe, operands: words}]}
uv run, uv tool run, uvx:
  values: >-
    p w python with with-editable with-requirements from project directory group only-group no-group extra package
    env-file index index-url cache-dir config-file color
  wrapper: {directory: directory, module: m module, versioned: true}
poetry run, pipenv run, pdm run, hatch run, rye run, pixi run, conda run, mamba run, micromamba run, bundle exec:
  values: n p e name prefix python project environment directory cwd
  wrapper: {directory: directory cwd}
pipx run, npx, bunx, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, yarn run:
  values: p package spec python
  wrapper: {versioned: true}

# File utilities and editors.
rm, rmdir, unlink: {changes: [{op: remove, operands: all}]}
mkdir: {values: m mode, changes: [{op: folder, operands: all}]}
tee, sponge: {changes: [{op: write, operands: all}]}
touch, truncate, shred: {values: d n r s t date reference size, changes: [{op: write, operands: all}]}
sort, tree: {values: o output k t S T L I P, changes: [{op: write, option: o output}]}
uniq: {values: f s w, changes: [{op: write, operands: second}]}
xxd: {values: c g l o s, changes: [{op: write, operands: second}]}
json.tool: {module: true, values: indent, changes: [{op: write, operands: second}]}
dd: {changes: [{op: write, operands: all, prefix: of=}]}
ed, ex, vi, vim, nano: {changes: [{op: write, uncertain: true, operands: words}]}
sed:
  values: e f l expression file
  script: e f expression file
  changes: [{op: write, operands: all, if: i in-place}]
awk, gawk:
  values: e f i v F file include
  script: e f file
  changes: [{op: write, operands: all, if: i include}]
perl:
  values: e E I M m
  changes:
    - {op: write, operands: all, if: i, with: e E}
    - {op: write, operands: rest, if: i, unless: e E}
    - {op: maybe, operands: all, unless: i}
yq: # Its script may follow a subcommand.
  values: e f l expression file
  script: e f expression file
  changes: [{op: write, uncertain: true, operands: all, if: i in-place inplace}]
dos2unix, unix2dos:
  values: c convmode
  changes:
    - {op: write, operands: second, if: n newfile}
    - {op: write, operands: all, unless: n newfile i O info to-stdout}
iconv: {values: f t o from-code to-code output, changes: [{op: write, option: o output}]}
curl: {values: o output X H d u A F, changes: [{op: write, option: o output}, {op: maybe, operands: words}]}
virtualenv, venv, uv venv:
  module: true
  values: p python prompt
  changes: [{op: folder, uncertain: true, operands: all, suffix: /pyvenv.cfg}, {op: maybe, operands: words}]

# Archivers only read their sources, unless an option removes them.
gzip, gunzip, bzip2, bunzip2, xz, unxz:
  values: S T suffix threads
  changes:
    - {op: remove, operands: all, unless: c k l t stdout to-stdout keep list test}
    - {op: maybe, operands: all, if: k keep, unless: c l t stdout to-stdout list test} # It writes beside them.
zstd, unzstd:
  values: o D
  changes:
    - {op: write, option: o}
    - {op: remove, operands: all, if: rm}
    - {op: maybe, operands: all, unless: o c l t stdout list test}
tar, gtar, bsdtar:
  style: bundled
  values: C f g I T X b H directory file files-from exclude exclude-from listed-incremental format transform
  changes:
    - {op: write, option: f file g listed-incremental, if: c r u A create append update concatenate delete}
    - {op: remove, operands: all, directory: C directory, if: remove-files}
    - {op: write, uncertain: true, option: C directory, if: x extract get, unless: O to-stdout}
    - {op: maybe, operands: all, directory: C directory, if: x extract get, unless: O to-stdout}
zip:
  values: b n t x i O P Z exclude include out
  changes:
    - {op: write, operands: first, unless: O out show-files}
    - {op: write, option: O out}
    - {op: remove, operands: rest, if: m move}
unzip:
  values: d x P
  changes:
    - {op: write, uncertain: true, option: d, unless: c l p t v Z}
    - {op: maybe, operands: rest, directory: d, unless: c l p t v Z}
7z a, 7z u, 7z d, 7za a, 7za u, 7za d, 7zz a, 7zz u, 7zz d:
  style: single-dash
  changes: [{op: write, operands: first}, {op: remove, operands: rest, if: sdel}]
7z x, 7z e, 7za x, 7za e, 7zz x, 7zz e:
  values: o
  changes: [{op: write, uncertain: true, option: o}, {op: maybe, operands: rest, directory: o}]
7z l, 7z t, 7za l, 7za t, 7zz l, 7zz t: {}
zipfile, tarfile:
  module: true
  changes:
    - {op: write, operands: first, if: c create}
    - {op: write, uncertain: true, operands: second, if: e extract}
rsync:
  values: >-
    e f B M T rsh exclude include filter exclude-from include-from files-from link-dest compare-dest copy-dest
    backup-dir suffix log-file chmod chown bwlimit timeout max-size min-size temp-dir partial-dir out-format port
  changes:
    - {op: write, uncertain: true, operands: target, unless: n dry-run list-only}
    - {op: remove, operands: sources, if: remove-source-files, unless: n dry-run list-only}
    - {op: write, option: log-file}
    - {op: maybe, option: backup-dir, unless: n dry-run list-only}

# Formatters, and linters that fix.
black:
  module: true
  values: >-
    l t c W line-length target-version code workers config include exclude extend-exclude force-exclude
    stdin-filename required-version line-ranges
  sources: {extensions: .py .pyi, skip: venv build dist _build .tox .nox .eggs, gitignore: true}
  changes: [{op: write, operands: all, unless: check diff c code h help version}]
ruff, ruff check:
  module: true
  values: >-
    o config select ignore extend-select extend-ignore fixable unfixable extend-fixable per-file-ignores exclude
    extend-exclude line-length target-version output-format output-file cache-dir stdin-filename extension
  sources: {extensions: .py .pyi .ipynb, skip: venv dist _build .tox .nox .eggs site-packages, gitignore: true}
  changes:
    - {op: write, operands: all, default: ., if: fix fix-only add-noqa, unless: diff no-fix stdin-filename h help}
    - {op: write, option: o output-file}
ruff format:
  values: config exclude extend-exclude line-length target-version range cache-dir stdin-filename extension
  sources: {extensions: .py .pyi .ipynb, skip: venv dist _build .tox .nox .eggs site-packages, gitignore: true}
  changes: [{op: write, operands: all, default: ., unless: check diff stdin-filename h help}]
isort:
  module: true
  values: >-
    l w m p o a s j profile line-length line-width multi-line project thirdparty add-import skip extend-skip
    skip-glob settings-path settings-file sp src src-path jobs py python-version filename
  sources: {extensions: .py .pyi, skip: venv build dist _build .tox .nox .eggs}
  changes: [{op: write, operands: all, unless: c check check-only df diff d stdout show-config show-files h help}]
autopep8, yapf, autoflake, docformatter:
  module: true
  values: j e l p jobs exclude ignore select max-line-length style lines imports config wrap-summaries wrap-descriptions
  sources: {extensions: .py}
  changes: [{op: write, operands: all, if: i in-place}]
pyupgrade: {module: true, changes: [{op: write, operands: all}]}
prettier:
  values: config ignore-path parser plugin print-width tab-width trailing-comma log-level end-of-line stdin-filepath
  sources:
    extensions: .js .jsx .mjs .cjs .ts .tsx .vue .css .scss .less .html .json .md .yaml .yml
    gitignore: true
  changes: [{op: write, operands: all, if: w write}]
eslint:
  values: c f o config format output-file ext rule ignore-pattern max-warnings parser plugin
  sources: {extensions: .js .jsx .mjs .cjs .ts .tsx .vue}
  changes: [{op: write, operands: all, default: ., if: fix}, {op: write, option: o output-file}]
gofmt, gofumpt, goimports:
  style: single-dash
  values: r local lang
  sources: {extensions: .go}
  changes: [{op: write, operands: all, if: w}]
rustfmt:
  values: edition emit config config-path color
  changes: [{op: write, operands: all, unless: check print-config}]
cargo fmt:
  values: p package manifest-path
  sources: {extensions: .rs, skip: target}
  changes: [{op: write, default: ., unless: check h help}]
clang-format: {style: single-dash, values: style lines, changes: [{op: write, operands: all, if: i, unless: n dry-run}]}
shfmt:
  style: single-dash
  values: i ln indent filename
  sources: {extensions: .sh .bash}
  changes: [{op: write, operands: all, if: w write}]
opa fmt: {sources: {extensions: .rego}, changes: [{op: write, operands: all, if: w write}]}
