Café "Nord" <1>
#d
   0:   #FFFFFF   background
   a:a  #102030  a
   b:b  #FF8000  b
   c:c  #00A0FF  c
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
