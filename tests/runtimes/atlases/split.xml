<atlas version="2">
  <images>
    <image file="a.png" w="8" h="8"/>
    <image file="b.png" w="20" h="10">
      <companion suffix="_glow" file="b_glow.png"/>
      <companion suffix="_normal" file="b_normal.png"><texture encoding="bc7" file="b_normal.bc7.ktx"/></companion>
      <texture encoding="bc7" file="b.bc7.ktx"/>
      <texture encoding="astc4x4" file="b.astc4x4.ktx2"/>
    </image>
  </images>
  <sequence animation="spin">
    <frame name="split" image="1" duration="100">
      <anchor x="6.5" y="12"/>
      <piece><rectangle x="0" y="0" w="5" h="3"/><offset x="6" y="1"/></piece>
      <piece rotated="true" flipped="false"><rectangle x="10" y="2" w="7" h="4"/><offset x="2" y="4"/></piece>
      <piece rotated="true" flipped="true"><rectangle x="10" y="2" w="7" h="4"/><offset x="6" y="4"/></piece>
      <size w="11" h="11"/>
      <point name="tip" x="9" y="0.5"/>
    </frame>
  </sequence>
  <frame name="whole" image="0" flipped="true"><rectangle x="2" y="4" w="4" h="2"/></frame>
</atlas>
