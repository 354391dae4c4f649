고양이 1
: rows
1
: columns
1

: end
