package redact_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rulegate/evaluate/engine/internal/base/redact"
)

// markedSecret matches what a case expects to be masked.
var markedSecret = regexp.MustCompile(`«([^»]*)»`)

func maskLines(name, content string) string {
	file, lines := redact.NewFile(redact.Source{Name: name, Content: content}), strings.Split(content, "\n")
	for i := range lines {
		lines[i] = file.Line(i + 1)
	}
	return strings.Join(lines, "\n")
}

var lineCases = map[string][]string{
	"a.yaml": {
		"password: «pä ss, word»\nuser: bob",
		"DB_PASSWORD_PROD: '«it''s»'\nPGPASSWORD: «1234»\napiKey: \"«a\\\"b»\"\nAWSAccessKey: «x»",
		"max_tokens: 100\nsecretName: foo\ntokenizer: bert\ntiktoken: 1\nid-token: write\nbypass: a\ntoken_url: http://a/b",
		"automountServiceAccountToken: false\ntoken: ${{ secrets.X }}\npassword: ${DB}",
		"volumes:\n- secret:\n    secretName: foo\n  name: a\nimagePullSecrets:\n- name: registry",
		"env:\n- name: DB_PASSWORD\n  value: «a»\n- value: «b»\n  name: API_KEY\n- name: HOST\n  value: db",
		"- name: TOKEN\n  valueFrom:\n    secretKeyRef: {name: db, key: password}",
		"env: [{name: DB_PASSWORD, value: «a b»}, {name: HOST, value: db}]",
		"private_key: |-\n  «one»\n\n  «name»: «two»\n  «# three»\nnext: 1",
		"token: «one»\n  «two»\npassword:\n  \"«three»\n  «four\"»\nnext: 1",
		"password: |\n  «one»\n«unindented==»\nnext: 1",
		"api_keys:\n- «a»\n- «b»\ncredentials:\n  prod: «c»\n  username: bob\nauth:\n  realm: r",
		"a: {password: «b», user: c}",
		"a: [1, 2\npassword: «b, c»",
		"shared: «&pw» «b»\npassword: «*pw»\nother: &o c",
		"url: postgres://bob:«p@ss»@db/x\nb: http://db:80/a@b\nc: https://a/?token=«abc»",
		"run: curl -H 'Authorization: Bearer «abc»' --password «def» API_KEY=«ghi» x",
		"args:\n- --token\n- «abc»\n- --name\n- def\n# password: «old»",
		"data:\n  a: «b»\nkind: Secret\nstringData: {name: «c»}\n---\nkind: ConfigMap\ndata:\n  a: b",
		"kind: List\nitems:\n- kind: ConfigMap\n  data:\n    a: b\n- data:\n    a: «true»\n  kind: \"Secret\"\n  type: Opaque",
		"kind: Secret\nstringData:\n  a: \"«open»\n\t«b»: «c: d»\n e: «f»\nmetadata:\n  name: a",
		"applied: |\n  {\"data\":{\"a\":\"«b»\"},\"kind\":\"Secret\"}\nnext: 1",
		"password «abc»",
		"STRIPE_KEY: «a»\nSLACK_WEBHOOK_URL: «b»\nSENTRY_DSN: «c»\nOcp-Apim-Subscription-Key: «d»\nrun: GH_PAT=«e» x",
		"SSH_PUBLIC_KEY: a\nCACHE_KEY: b\nUSE_KEY: c\nsort_key: d\nKEY: e",
		"a: https://«Zq8LEAK4»@github.com/a\nb: postgres://a:«pa/ss»@h\nc: ssh://git@h/a\nd: https://h:443/@scope/a",
		"a: curl -s -u admin:«abc» h\nb: mysql -uroot -p«def» db\nc: mysql -p db; mkdir -pv a\nd: docker run -u 1:1 a",
		"a: |\n  -----BEGIN RSA PRIVATE KEY-----\n  «abc»\n  -----END RSA PRIVATE KEY-----",
	},
	"a.json": {
		`{"env":{"API_KEY":"«a,}»","HOME":"/b"},"token":«12»,"secret":null,"c":1}`,
		"{\n\"data\": {\n\"a\": \"«b»\"\n},\n\"kind\": \"Secret\",\n\"password\":\n\"«c»\",\n\"d\": 1\n}",
		`{"items":[{"kind":"Secret","data":{"a":"«b»"}},{"kind":"ConfigMap","data":{"a":"b"}}]}`,
		`{"a": "{\"password\": \"«b»\", \"c\": 1}"}`,
		`{"env":{"OPENAI_KEY":"«a»","GH_PAT":"«b»"},"hooks":3,}`,
		`{"kind":"Secret","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":` +
			`"«{\"data\":{\"a\":\"T0xE\"}}»","b":"c"}},"data":{"a":"«TkVX»"}}`,
		`{"password" "«a»", "token": «b», "secret": "«open»`,
	},
	"a.toml": {
		"db.password = '«a»'\nb = {token = \"«c»\", d = 1}\nsecret = \"\"\"\n«e = 1»\n\"\"\"\nf = 1",
		"[credentials]\nprod = \"«a»\"\n[[env]]\nname = \"TOKEN\"\nvalue = \"«b»\"\n[[env]]\nname = \"A\"\nvalue = \"c\"",
		"api_keys = [\n\"«a»\",\n\"«b»\",\n]\nc = 1",
	},
	"a.py": {
		"PASSWORD: str = b'«a»'\nconnect(user=\"b\", password=\"«c»\", token=token)\nheaders[\"Authorization\"] = \"«d»\"",
		"token = get_token(user)\nif token == other:\n    print(\"a\")\nmax_tokens = 100",
		"self.secret = (\n    \"«a»\"\n    \"«b»\"\n)\nc = os.getenv(\"API_KEY\", \"«d»\")",
		"private_key = '''\n«a»\n'''\nb = 'c'",
	},
	"a.md": {
		"---\napi_key: «a»\n---\n# Title\n\nRun `export GITHUB_TOKEN=«b»` first.\n\n| Password | «c» |\n\n**Token:** «d»",
		"Tokens are counted, and the password is never shown.\n\n```yaml\nkind: Secret\ndata:\n  a: «b»\n```\ndata: c",
	},
	"a.xml": {`<a token="«b»"><password>«c»</password><add key="ApiKey" value="«d»"/><user>e</user></a>`},
}

func TestLineMasksExactlyTheSecrets(t *testing.T) {
	for name, cases := range lineCases {
		for _, marked := range cases {
			expected := markedSecret.ReplaceAllStringFunc(marked, func(secret string) string {
				return strings.Repeat("*", utf8.RuneCountInString(secret)-2)
			})
			if actual := maskLines(name, markedSecret.ReplaceAllString(marked, "$1")); actual != expected {
				t.Errorf("%s:\n%s\nexpected:\n%s", name, actual, expected)
			}
		}
	}
}

func TestMessageMasksValuesAndFragments(t *testing.T) {
	long := strings.Repeat("abc ", 30)
	for _, c := range []struct {
		content           string
		isPrivate         bool
		message, expected string
	}{
		{"a: 1\npassword: hunter2", false, "hunter2 is weak, hunter22 is not", "*** is weak, hunter22 is not"},
		{"password: 123", false, "password must be text, not 123", "password must be text, not ***"},
		{"password: 012345", false, "not 5349", "not ***"},
		{"a: 1\npassword: a", false, `a password must not be "a"`, `a password must not be "***"`},
		{"password: *hunter", false, "unknown anchor 'hunter' referenced", "unknown anchor '***' referenced"},
		{`{"token": xyz}`, false, "invalid character 'x' at start of value", "invalid character '***' at start of value"},
		{"token: xyz", false, "unexpected character U+0078 'x'", "unexpected character ***"},
		{"a: 1\ntoken: " + long, false, `not "` + long[:80] + `…"`, `not "***…"`},
		{"a: 1\ntoken: |\n  line one\n  a\"bc", false, `not "line one\na\"bc\n"`, `not "***\n***\n"`},
		{"kind: Secret\ndata:\n  a: aHVudGVyMg==", false, "a decodes to hunter2", "a decodes to ***"},
		{"user: bob7\ntoken: xyz", false, `user "bob7" is unknown`, `user "bob7" is unknown`},
		{
			"user: bob7\ntype: command", true, `the command of "user" is bob7, not "command"`,
			`the command of "user" is ***, not "***"`,
		},
		{"a: abcde\nb: 12345\nc: a1b\nd: Zq8LE", true, `abcde 12345 a1b Zq8LE "a1b"`, `abcde 12345 a1b *** "***"`},
		{"run: ./start --id a1b2c3d4", true, `"./start" got a1b2c3d4`, `"***" got ***`},
	} {
		file := redact.NewFile(redact.Source{Name: "a.yaml", Content: c.content, IsPrivate: c.isPrivate})
		if actual := file.Message(c.message, 1, 1); actual != c.expected {
			t.Errorf("%q: got %q, expected %q", c.content, actual, c.expected)
		}
	}
}

func TestIsDotenv(t *testing.T) {
	for name, expected := range map[string]bool{
		"a/.env": true, ".env.local": true, "prod.ENV": true, ".envrc": true, "env.yaml": false, ".env/a.py": false,
	} {
		if redact.IsDotenv(name) != expected {
			t.Errorf("IsDotenv(%q) is not %v", name, expected)
		}
	}
}

func FuzzMaskingKeepsColumns(f *testing.F) {
	for name, cases := range lineCases {
		for _, marked := range cases {
			f.Add(name, markedSecret.ReplaceAllString(marked, "$1"))
		}
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		if !utf8.ValidString(content) || len(content) > 1000 {
			t.Skip("a decoded file is valid UTF-8, and a long line is cut")
		}
		if masked := maskLines(name, content); utf8.RuneCountInString(masked) != utf8.RuneCountInString(content) {
			t.Errorf("%q became %q", content, masked)
		}
		private := redact.NewFile(redact.Source{Name: name, Content: content, IsPrivate: true})
		if message := private.Message(content, 1, 1); !utf8.ValidString(message) || private.Line(1) != "" {
			t.Errorf("private %q gave the message %q and the line %q", content, message, private.Line(1))
		}
	})
}
