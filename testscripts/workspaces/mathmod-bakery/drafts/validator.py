import hashlib
import json
import sys
import zipfile
from xml.etree import ElementTree

request, checks = json.load(sys.stdin), []
with open("results/forecast.csv") as table:
    demand = [int(line.split(",")[1]) for line in list(table)[1:]]
for pair in request["expected_pairs"]:
    sheet = ElementTree.parse(zipfile.ZipFile(pair["artifact_path"]).open("xl/sheet.xml"))
    batches = [int(sheet.findtext(f".//*[@r='B{row}']/*")) for row in (2, 3)]
    passed = all(loaves <= 120 * baked <= 120 * 14 for loaves, baked in zip(demand, batches))
    with open(pair["artifact_path"], "rb") as artifact:
        digest = hashlib.sha256(artifact.read()).hexdigest()
    checks.append({**pair, "passed": passed, "artifact_sha256": digest, "observed": f"{batches} batches for {demand} loaves"})
json.dump({"nonce": request["nonce"], "checks": checks}, sys.stdout)
