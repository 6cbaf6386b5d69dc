<?xml version="1.0"?><TEI><teiHeader>no</teiHeader><timeline unit="ms"><when xml:id="a" absolute="00:00:01"/>
<when xml:id="b" interval="15" since="#a"/></timeline><u who="#A" start="#a" end="#b">Brie-<lb break="no"/>fe &amp;
<choice><sic>é</sic><corr>e</corr></choice></u><sp><speaker>Faust.</speaker><l><![CDATA[<b>nun</b>]]></l></sp></TEI>
