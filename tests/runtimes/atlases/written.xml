<?xml version="1.0" encoding="UTF-8"?>
<atlas version="1" scale="0.5" premultiplied="true" unknown="1">
  <images>
    <image id="0" file="../gfx/a.png" w="64" h="32"/>
    <image id="1" file="b.png" w="16" h="17">
      <companion suffix="_normal" file="b_normal.png"/>
    </image>
  </images>
  <unknown/>
  <sequence set="1" animation="spin" orientation="45" next="rest">
    <data name="damage" type="number" value="-2.25"/>
    <data name="loud" type="boolean" value="false"/>
    <data name="sound" type="text" value="7"/>
    <data name="empty" type="text" value=""/>
    <data name="__proto__" type="text" value="true"/>
    <frame name="full" image="1" duration="12.5" rotated="true" flipped="true">
      <anchor x="-1.5" y="0.25"/>
      <rectangle x="1" y="2" w="15" h="14"/>
      <offset x="3" y="4"/>
      <size w="20" h="21"/>
      <point name="1" x="7" y="8"/>
      <point name="tip" x="5.5" y="-6"/>
      <box name="hit" x="-2.5" y="3" w="6.5" h="0"/>
      <box name="hurt" x="-5" y="0" w="30" h="30"/>
      <outline><vertex x="3" y="4"/><vertex x="17.5" y="4"/><vertex x="3" y="19"/></outline>
      <event name="9"/>
      <event name="8"/>
      <unknown/>
    </frame>
    <frame name="007" image="0" duration="0.25" rotated="true"><rectangle x="0" y="0" w="5" h="3"/></frame>
  </sequence>
  <sequence set="1" animation="rest" orientation="90">
    <frame name="full" image="1" duration="100" rotated="true" flipped="true">
      <anchor x="-1.5" y="0.25"/>
      <rectangle x="1" y="2" w="15" h="14"/>
      <offset x="3" y="4"/>
      <size w="20" h="21"/>
      <point name="1" x="7" y="8"/>
      <point name="tip" x="5.5" y="-6"/>
      <box name="hit" x="-2.5" y="3" w="6.5" h="0"/>
      <box name="hurt" x="-5" y="0" w="30" h="30"/>
      <outline><vertex x="3" y="4"/><vertex x="17.5" y="4"/><vertex x="3" y="19"/></outline>
    </frame>
  </sequence>
  <sequence animation="blur" next="blur">
    <frame name="007" image="0" duration="1e-300" rotated="true"><rectangle x="0" y="0" w="5" h="3"/></frame>
  </sequence>
  <frame name="勇者 &lt;&quot;é&quot;&gt; &amp;" image="0">
    <rectangle x="8" y="0" w="9" h="9"/>
    <nine_slice left="1" top="2" right="3" bottom="4"/>
  </frame>
</atlas>
