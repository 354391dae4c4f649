<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="A">
<title>Café &quot;Nord&quot; &lt;1&gt;</title>
<author>Zoë &amp; co</author>
<copyright>© 2026</copyright>
<color name="white" char=".">ffffff</color>
<color name="A" char="X">102030</color>
<color name="B" char="a">ff8000</color>
<color name="C" char="b">00a0ff</color>
<clues type="columns">
<line><count color="B">1</count><count>1</count></line>
<line><count color="B">1</count><count>1</count></line>
<line><count>1</count><count color="C">1</count><count color="B">1</count></line>
<line><count color="C">1</count><count color="C">1</count></line>
<line><count color="C">1</count></line>
</clues>
<clues type="rows">
<line><count color="B">2</count><count>1</count><count color="C">1</count></line>
<line><count>1</count><count color="C">2</count></line>
<line></line>
<line><count>1</count><count color="B">1</count><count color="C">1</count></line>
</clues>
<solution type="goal"><image>
|aaX.b|
|X.bb.|
|.....|
|.Xab.|
</image></solution>
<solution type="saved"><image>
|aa???|
|?????|
|.....|
|?????|
</image></solution>
</puzzle>
</puzzleset>
