Café "Nord" <1>
#d
   0:   #FFFFFF
   a:a  #102030
   b:b  #FF8000
   c:c  #00A0FF
: rows
2b 1a 1c
1a 2c

1a 1b 1c
: columns
1b 1a
1b 1a
1a 1c 1b
1c 1c
1c
: end
