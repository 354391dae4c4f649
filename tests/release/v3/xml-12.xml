<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<title>🐈 cat</title>
<color name="white" char=".">ffffff</color>
<color name="black" char="X">000000</color>
<clues type="columns">
<line><count>1</count></line>
<line></line>
</clues>
<clues type="rows">
<line><count>1</count></line>
</clues>
<solution type="goal"><image>
|X.|
</image></solution>
</puzzle>
</puzzleset>
