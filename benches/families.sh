#!/usr/bin/env bash
# Prints the table in docs/families.md. Needs gadgetry and depqbf on the path; measures two cells at a time.
set -euo pipefail

# The smallest sizes that a solver does not finish in 0.1 s and in 1 s.
cell() {
    local family=$1 answer=$2 sizes=$3 target=$4 solver=$5 said
    for seconds in 0.1 1; do
        said=$(gadgetry generate "$family" --answer "$answer" --size "$sizes" --to "$target" --threads 1 \
            --harder-than "$seconds" --solver "$solver" 2>&1 >/dev/null) || true
        case $said in
            *"did not finish size"*) sed -E 's/.*finish size ([0-9]+).*/\1/' <<<"$said" ;;
            *"finishes in time"*) echo ">${sizes#*..}" ;;
            *) echo "$said" >&2 && echo "?" ;;
        esac
    done | paste -sd /
}

ours='gadgetry solve --threads 1'
echo '| Family | Form | DepQBF | Our evaluator | As geography | As Hex |'
echo '|---|---|---|---|---|---|'
for row in kbkf:2..100 qparity:2..100 equality:2..100 completion:2..20 random:3..40 planted:4..200; do
    family=${row%:*} sizes=${row#*:}
    for answer in false true; do
        exec 3< <(cell "$family" "$answer" "$sizes" qdimacs depqbf && cell "$family" "$answer" "$sizes" qdimacs "$ours")
        games="$(cell "$family" "$answer" "$sizes" geography "$ours") | $(cell "$family" "$answer" "$sizes" hex "$ours")"
        read -r peer <&3 && read -r evaluator <&3
        echo "| \`$family\` | $answer | $peer | $evaluator | $games |"
    done
done
