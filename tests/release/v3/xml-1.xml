<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<title>Café &quot;Nord&quot; &lt;1&gt;</title>
<author>Zoë &amp; co</author>
<copyright>© 2026</copyright>
<color name="white" char=".">ffffff</color>
<color name="black" char="X">000000</color>
<clues type="columns">
<line><count>2</count></line>
<line><count>1</count><count>1</count></line>
<line><count>1</count><count>1</count></line>
<line><count>1</count><count>1</count></line>
<line><count>1</count><count>1</count></line>
</clues>
<clues type="rows">
<line><count>2</count><count>1</count></line>
<line><count>1</count><count>2</count></line>
<line></line>
<line><count>3</count></line>
<line><count>1</count></line>
</clues>
<solution type="goal"><image>
|XX..X|
|X.XX.|
|.....|
|.XXX.|
|....X|
</image></solution>
</puzzle>
</puzzleset>
