schema: 1
extends: vendor/feature-dev
overrides: agent
