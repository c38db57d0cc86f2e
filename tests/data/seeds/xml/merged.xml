<profile_xml>
<definitions thread="*">
<metric id="0"><name>TIME</name></metric>
<metric id="1"><name>PAPI_FP_INS</name></metric>
<event id="0"><name>main</name><group>A|B</group></event>
<event id="1000000"><name>main =&gt; <![CDATA[f<int>]]> [{a.c} {1,1}-{2,2}]</name><group>TAU_CALLPATH</group></event>
<userevent id="0"><name>Heap&#xa;</name></userevent>
</definitions>
</profile_xml>
<profile_xml>
<thread id="0.0.0.7" node="0" context="0" thread="0">
<metadata><attribute><name>Host</name><value><![CDATA[a</profile_xml>b]]></value></attribute>
<attribute><name>List</name><value><array_element>1</array_element><array_element>2</array_element></value></attribute></metadata>
</thread>
<profile thread="0.0.0.7">
<interval_data metrics="1 0">
0 1 1 10 30 2,5 4
1000000 2 0 20 20 1.5 1.5
</interval_data>
<atomic_data>
0 3000000000 3 1 2 1E+10
</atomic_data>
</profile>
</profile_xml>
