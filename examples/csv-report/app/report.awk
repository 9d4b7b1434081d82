# Sums up a CSV of sales, with the columns item, quantity and cents in any order.

function refuse(why) {
  print "line " NR ": " why > "/dev/stderr"
  refused = 1
  exit 1
}

# Splits a line into `cell`. A quoted cell may hold commas.
function cut(line,    count, at, quoted, character) {
  cell[count = 1] = ""
  for (at = 1; at <= length(line); at++) {
    character = substr(line, at, 1)
    if (character == "\"") quoted = !quoted
    else if (character == "," && !quoted) cell[++count] = ""
    else cell[count] = cell[count] character
  }
  return count
}

{ sub(/\r$/, "") }
NR == 1 {
  sub(/^\357\273\277/, "")
  for (at = width = cut($0); at > 0; at--) column[cell[at]] = at
  if (!("item" in column && "quantity" in column && "cents" in column)) refuse("the columns are item, quantity and cents")
  next
}
$0 == "" { next }
{
  if (cut($0) != width) refuse("it does not have " width " cells")
  item = cell[column["item"]]; quantity = cell[column["quantity"]]; cents = cell[column["cents"]]
  if (quantity !~ /^[0-9]+$/ || cents !~ /^[0-9]+$/) refuse("quantity and cents are whole numbers")
  rows++
  total += quantity * cents
  sold[item] += quantity * cents
  if (best == "" || sold[item] > sold[best]) best = item
}
END {
  if (refused) exit 1
  if (rows == 0) refuse("there is no sale")
  printf "rows: %d\ntotal: %d\nbest: %s\n", rows, total, best
}
