<?xml version="1.0" encoding="UTF-8"?>
<atlas version="1" scale="1" premultiplied="false">
  <images>
    <image id="0" file="../gfx/atlas.png" w="566" h="502"/>
  </images>
  <sequence set="beetle" animation="walk" orientation="left" next="walk">
    <frame name="beetle/walk_right_1.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="225" y="472" w="25" h="21"/>
      <offset x="6" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
    </frame>
    <frame name="beetle/walk_right_2.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="113" y="474" w="26" h="20"/>
      <offset x="5" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
    </frame>
    <frame name="beetle/walk_right_3.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="412" y="474" w="26" h="20"/>
      <offset x="5" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
    </frame>
    <frame name="beetle/walk_right_4.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="169" y="474" w="26" h="21"/>
      <offset x="5" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
    </frame>
    <frame name="beetle/walk_right_5.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="541" y="475" w="25" h="20"/>
      <offset x="6" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
    </frame>
    <frame name="beetle/walk_right_6.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="487" y="475" w="25" h="20"/>
      <offset x="6" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
    </frame>
  </sequence>
  <sequence set="beetle" animation="walk" orientation="right" next="walk">
    <frame name="beetle/walk_right_1.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="252" y="472" w="25" h="21"/>
      <offset x="9" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
    </frame>
    <frame name="beetle/walk_right_2.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="141" y="474" w="26" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
    </frame>
    <frame name="beetle/walk_right_3.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="85" y="474" w="26" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
    </frame>
    <frame name="beetle/walk_right_4.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="197" y="472" w="26" h="21"/>
      <offset x="9" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
    </frame>
    <frame name="beetle/walk_right_5.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="440" y="474" w="25" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
    </frame>
    <frame name="beetle/walk_right_6.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="514" y="475" w="25" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
    </frame>
  </sequence>
  <sequence set="chest" animation="close" orientation="Default">
    <frame name="chest/open_4.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="361" y="472" w="26" h="28"/>
      <offset x="3" y="7"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_3.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="333" y="472" w="26" h="25"/>
      <offset x="3" y="10"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_2.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="279" y="472" w="26" h="22"/>
      <offset x="3" y="13"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_1.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="0" y="479" w="26" h="20"/>
      <offset x="3" y="15"/>
      <size w="32" h="36"/>
    </frame>
  </sequence>
  <sequence set="chest" animation="open" orientation="Default">
    <frame name="chest/open_1.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="0" y="479" w="26" h="20"/>
      <offset x="3" y="15"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_2.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="279" y="472" w="26" h="22"/>
      <offset x="3" y="13"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_3.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="333" y="472" w="26" h="25"/>
      <offset x="3" y="10"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_4.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="361" y="472" w="26" h="28"/>
      <offset x="3" y="7"/>
      <size w="32" h="36"/>
    </frame>
  </sequence>
  <sequence set="coin" animation="spin" orientation="Default" next="spin">
    <frame name="coin/spin_1.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="30" y="55" w="13" h="17"/>
      <offset x="1" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_2.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="30" y="74" w="12" h="17"/>
      <offset x="2" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_3.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="30" y="112" w="10" h="17"/>
      <offset x="3" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_4.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="30" y="150" w="8" h="17"/>
      <offset x="4" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_5.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="30" y="131" w="10" h="17"/>
      <offset x="3" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_6.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="30" y="93" w="12" h="17"/>
      <offset x="2" y="2"/>
      <size w="16" h="20"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="E" next="idle">
    <frame name="knight/blaster/been hit e0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="316" y="163" w="31" h="36"/>
      <offset x="24" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit e0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="195" y="436" w="33" h="34"/>
      <offset x="21" y="30"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit e0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="285" y="163" w="29" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="N" next="idle">
    <frame name="knight/blaster/been hit n0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="230" y="436" w="21" h="34"/>
      <offset x="30" y="30"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit n0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="389" y="472" w="21" h="30"/>
      <offset x="30" y="34"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit n0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="253" y="436" w="21" h="34"/>
      <offset x="30" y="30"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="NE" next="idle">
    <frame name="knight/blaster/been hit ne0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="276" y="436" w="29" h="34"/>
      <offset x="28" y="30"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit ne0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="21" y="257" w="30" h="32"/>
      <offset x="26" y="32"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit ne0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="307" y="436" w="29" h="34"/>
      <offset x="29" y="30"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="NW" next="idle">
    <frame name="knight/blaster/been hit nw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="338" y="436" w="21" h="34"/>
      <offset x="31" y="30"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit nw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="361" y="438" w="23" h="32"/>
      <offset x="31" y="32"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit nw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="412" y="438" w="20" h="34"/>
      <offset x="31" y="30"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="S" next="idle">
    <frame name="knight/blaster/been hit s0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="42" y="0" w="21" h="40"/>
      <offset x="29" y="24"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit s0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="511" y="0" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit s0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="139" y="0" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="SE" next="idle">
    <frame name="knight/blaster/been hit se0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="162" y="0" w="21" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit se0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="186" y="241" w="23" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit se0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="117" y="42" w="20" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="SW" next="idle">
    <frame name="knight/blaster/been hit sw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="185" y="0" w="29" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit sw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="211" y="241" w="30" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit sw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="86" y="42" w="29" h="38"/>
      <offset x="22" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="W" next="idle">
    <frame name="knight/blaster/been hit w0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="252" y="163" w="31" h="36"/>
      <offset x="25" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit w0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="434" y="438" w="33" h="34"/>
      <offset x="26" y="30"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/been hit w0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="221" y="163" w="29" h="36"/>
      <offset x="25" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="E" next="idle">
    <frame name="knight/blaster/fire e0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="47" y="42" w="37" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="56" y="50"/>
    </frame>
    <frame name="knight/blaster/fire e0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="349" y="123" w="31" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="52" y="46"/>
    </frame>
    <frame name="knight/blaster/fire e0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="243" y="241" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="54" y="49"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="N" next="idle">
    <frame name="knight/blaster/fire n0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="272" y="241" w="22" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="47" y="41"/>
    </frame>
    <frame name="knight/blaster/fire n0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="172" y="436" w="21" h="35"/>
      <offset x="30" y="29"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="47" y="39"/>
    </frame>
    <frame name="knight/blaster/fire n0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="296" y="241" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="47" y="40"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="NE" next="idle">
    <frame name="knight/blaster/fire ne0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="319" y="241" w="33" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="56" y="45"/>
    </frame>
    <frame name="knight/blaster/fire ne0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="191" y="163" w="28" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="53" y="42"/>
    </frame>
    <frame name="knight/blaster/fire ne0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="354" y="241" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="55" y="44"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="NW" next="idle">
    <frame name="knight/blaster/fire nw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="543" y="244" w="23" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="34" y="41"/>
    </frame>
    <frame name="knight/blaster/fire nw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="170" y="163" w="19" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="37" y="38"/>
    </frame>
    <frame name="knight/blaster/fire nw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="522" y="244" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="35" y="40"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="S" next="idle">
    <frame name="knight/blaster/fire s0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="216" y="0" w="22" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="33" y="53"/>
    </frame>
    <frame name="knight/blaster/fire s0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="65" y="0" w="21" h="40"/>
      <offset x="29" y="24"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="33" y="48"/>
    </frame>
    <frame name="knight/blaster/fire s0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="88" y="0" w="21" h="40"/>
      <offset x="29" y="24"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="33" y="52"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="SE" next="idle">
    <frame name="knight/blaster/fire se0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="240" y="0" w="23" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="46" y="54"/>
    </frame>
    <frame name="knight/blaster/fire se0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="265" y="0" w="19" h="39"/>
      <offset x="30" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="43" y="49"/>
    </frame>
    <frame name="knight/blaster/fire se0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="286" y="0" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="45" y="52"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="SW" next="idle">
    <frame name="knight/blaster/fire sw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="307" y="0" w="33" h="39"/>
      <offset x="16" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="24" y="50"/>
    </frame>
    <frame name="knight/blaster/fire sw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="342" y="0" w="28" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="27" y="45"/>
    </frame>
    <frame name="knight/blaster/fire sw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="372" y="0" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="25" y="48"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="W" next="idle">
    <frame name="knight/blaster/fire w0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="73" y="123" w="37" h="38"/>
      <offset x="14" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="24" y="44"/>
    </frame>
    <frame name="knight/blaster/fire w0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="349" y="162" w="31" h="37"/>
      <offset x="22" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="28" y="40"/>
    </frame>
    <frame name="knight/blaster/fire w0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="493" y="244" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="26" y="43"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="E" next="idle">
    <frame name="knight/blaster/idle e0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="44" y="82" w="27" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="464" y="244" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle e0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="435" y="244" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="464" y="244" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="N" next="idle">
    <frame name="knight/blaster/idle n0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="383" y="241" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="147" y="163" w="21" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle n0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="124" y="163" w="21" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="147" y="163" w="21" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="NE" next="idle">
    <frame name="knight/blaster/idle ne0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="406" y="244" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="95" y="163" w="27" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle ne0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="163" w="27" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="95" y="163" w="27" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="NW" next="idle">
    <frame name="knight/blaster/idle nw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="257" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="165" y="281" w="19" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle nw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="144" y="281" w="19" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="165" y="281" w="19" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="S" next="idle">
    <frame name="knight/blaster/idle s0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="401" y="0" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="424" y="0" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle s0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="447" y="0" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="424" y="0" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="SE" next="idle">
    <frame name="knight/blaster/idle se0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="470" y="0" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="513" y="41" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle se0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="112" y="123" w="19" h="38"/>
      <offset x="31" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="513" y="41" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="SW" next="idle">
    <frame name="knight/blaster/idle sw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="484" y="41" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="455" y="41" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle sw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="133" y="123" w="27" h="38"/>
      <offset x="22" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="455" y="41" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="W" next="idle">
    <frame name="knight/blaster/idle w0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="162" y="123" w="27" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="377" y="280" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle w0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="348" y="280" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="377" y="280" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="E" next="walk">
    <frame name="knight/blaster/walk e0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="191" y="123" w="26" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk e0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="321" y="280" w="25" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk e0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="219" y="123" w="25" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk e0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="246" y="123" w="26" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk e0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="292" y="280" w="27" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk e0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="274" y="123" w="27" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="N" next="walk">
    <frame name="knight/blaster/walk n0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="303" y="123" w="21" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk n0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="269" y="280" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk n0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="246" y="280" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk n0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="326" y="123" w="21" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk n0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="223" y="280" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk n0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="545" y="283" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="NE" next="walk">
    <frame name="knight/blaster/walk ne0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="516" y="283" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk ne0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="488" y="283" w="26" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk ne0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="460" y="283" w="26" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk ne0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="431" y="283" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk ne0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="36" y="291" w="28" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk ne0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="319" w="28" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="NW" next="walk">
    <frame name="knight/blaster/walk nw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="96" y="319" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk nw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="117" y="319" w="20" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk nw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="139" y="319" w="20" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk nw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="161" y="319" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk nw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="182" y="319" w="18" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk nw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="202" y="319" w="18" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="S" next="walk">
    <frame name="knight/blaster/walk s0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="432" y="41" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk s0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="409" y="41" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk s0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="386" y="41" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk s0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="363" y="41" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk s0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="340" y="41" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk s0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="317" y="41" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="SE" next="walk">
    <frame name="knight/blaster/walk se0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="296" y="41" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk se0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="546" y="164" w="20" h="38"/>
      <offset x="31" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk se0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="274" y="41" w="20" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk se0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="253" y="41" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk se0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="526" y="164" w="18" h="38"/>
      <offset x="31" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk se0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="491" y="0" w="18" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="SW" next="walk">
    <frame name="knight/blaster/walk sw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="224" y="41" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk sw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="498" y="164" w="26" h="38"/>
      <offset x="23" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk sw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="196" y="41" w="26" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk sw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="167" y="41" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk sw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="137" w="28" h="38"/>
      <offset x="21" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk sw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="55" w="28" h="39"/>
      <offset x="21" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="W" next="walk">
    <frame name="knight/blaster/walk w0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="470" y="164" w="26" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk w0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="222" y="319" w="25" h="37"/>
      <offset x="25" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk w0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="443" y="164" w="25" h="38"/>
      <offset x="25" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk w0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="415" y="164" w="26" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk w0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="249" y="319" w="27" h="37"/>
      <offset x="23" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/blaster/walk w0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="386" y="164" w="27" h="38"/>
      <offset x="23" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="E" next="idle">
    <frame name="knight/sword/been hit e0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="117" y="281" w="25" h="36"/>
      <offset x="24" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit e0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="36" y="408" w="28" h="34"/>
      <offset x="21" y="30"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit e0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="40" y="163" w="24" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="N" next="idle">
    <frame name="knight/sword/been hit n0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="378" y="204" w="26" h="35"/>
      <offset x="26" y="29"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit n0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="36" y="444" w="26" h="33"/>
      <offset x="26" y="31"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit n0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="540" y="439" w="26" h="34"/>
      <offset x="26" y="30"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="NE" next="idle">
    <frame name="knight/sword/been hit ne0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="514" y="439" w="24" h="34"/>
      <offset x="28" y="30"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit ne0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="386" y="438" w="24" h="32"/>
      <offset x="26" y="32"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit ne0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="487" y="439" w="25" h="34"/>
      <offset x="29" y="30"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="NW" next="idle">
    <frame name="knight/sword/been hit nw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="406" y="283" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit nw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="90" y="281" w="25" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit nw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="281" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="S" next="idle">
    <frame name="knight/sword/been hit s0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="111" y="0" w="26" h="40"/>
      <offset x="28" y="24"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit s0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="139" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit s0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="540" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="SE" next="idle">
    <frame name="knight/sword/been hit se0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="515" y="82" w="23" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit se0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="278" y="319" w="25" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit se0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="53" y="201" w="22" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="SW" next="idle">
    <frame name="knight/sword/been hit sw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="489" y="82" w="24" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit sw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="305" y="319" w="24" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit sw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="77" y="201" w="25" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="W" next="idle">
    <frame name="knight/sword/been hit w0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="331" y="319" w="25" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit w0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="459" y="400" w="28" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/been hit w0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="433" y="400" w="24" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="E" next="idle">
    <frame name="knight/sword/fire e0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="358" y="319" w="38" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="63" y="53"/>
    </frame>
    <frame name="knight/sword/fire e0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="530" y="322" w="36" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="60" y="51"/>
    </frame>
    <frame name="knight/sword/fire e0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="296" w="34" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="60" y="45"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="N" next="idle">
    <frame name="knight/sword/fire n0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="491" y="322" w="37" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="41" y="43"/>
    </frame>
    <frame name="knight/sword/fire n0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="462" y="322" w="27" h="37"/>
      <offset x="25" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="29" y="47"/>
    </frame>
    <frame name="knight/sword/fire n0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="437" y="322" w="23" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="46" y="34"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="NE" next="idle">
    <frame name="knight/sword/fire ne0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="186" y="280" w="35" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="57" y="46"/>
    </frame>
    <frame name="knight/sword/fire ne0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="534" y="43" w="32" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="46" y="46"/>
    </frame>
    <frame name="knight/sword/fire ne0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="358" w="32" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="58" y="38"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="NW" next="idle">
    <frame name="knight/sword/fire nw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="100" y="358" w="32" h="37"/>
      <offset x="21" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="25" y="45"/>
    </frame>
    <frame name="knight/sword/fire nw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="398" y="322" w="37" h="37"/>
      <offset x="14" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="18" y="53"/>
    </frame>
    <frame name="knight/sword/fire nw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="134" y="358" w="23" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="30" y="35"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="S" next="idle">
    <frame name="knight/sword/fire s0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="104" y="201" w="37" h="38"/>
      <offset x="17" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="39" y="62"/>
    </frame>
    <frame name="knight/sword/fire s0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="460" y="82" w="27" h="39"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="51" y="63"/>
    </frame>
    <frame name="knight/sword/fire s0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="435" y="82" w="23" h="39"/>
      <offset x="30" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="34" y="51"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="SE" next="idle">
    <frame name="knight/sword/fire se0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="143" y="201" w="32" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="55" y="59"/>
    </frame>
    <frame name="knight/sword/fire se0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="159" y="358" w="37" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="62" y="58"/>
    </frame>
    <frame name="knight/sword/fire se0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="177" y="201" w="23" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="50" y="50"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="SW" next="idle">
    <frame name="knight/sword/fire sw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="202" y="201" w="35" h="38"/>
      <offset x="16" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="23" y="59"/>
    </frame>
    <frame name="knight/sword/fire sw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="534" y="0" w="32" h="41"/>
      <offset x="22" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="34" y="64"/>
    </frame>
    <frame name="knight/sword/fire sw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="401" y="82" w="32" h="39"/>
      <offset x="19" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="22" y="47"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="W" next="idle">
    <frame name="knight/sword/fire w0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="198" y="358" w="38" h="37"/>
      <offset x="13" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="17" y="52"/>
    </frame>
    <frame name="knight/sword/fire w0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="238" y="358" w="36" h="37"/>
      <offset x="16" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="20" y="60"/>
    </frame>
    <frame name="knight/sword/fire w0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="239" y="201" w="34" h="38"/>
      <offset x="16" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="20" y="40"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="E" next="idle">
    <frame name="knight/sword/idle e0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="275" y="201" w="23" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="276" y="358" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle e0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="301" y="358" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="276" y="358" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="N" next="idle">
    <frame name="knight/sword/idle n0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="326" y="358" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="405" y="400" w="26" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle n0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="377" y="400" w="26" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="405" y="400" w="26" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="NE" next="idle">
    <frame name="knight/sword/idle ne0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="354" y="358" w="26" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="436" w="27" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle ne0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="95" y="436" w="27" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="436" w="27" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="NW" next="idle">
    <frame name="knight/sword/idle nw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="545" y="361" w="21" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="124" y="436" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle nw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="148" y="436" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="124" y="436" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="S" next="idle">
    <frame name="knight/sword/idle s0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="373" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="345" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle s0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="317" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="345" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="SE" next="idle">
    <frame name="knight/sword/idle se0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="294" y="82" w="21" h="39"/>
      <offset x="30" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="270" y="82" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle se0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="300" y="201" w="22" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="270" y="82" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="SW" next="idle">
    <frame name="knight/sword/idle sw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="242" y="82" w="26" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="213" y="82" w="27" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle sw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="324" y="201" w="27" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="213" y="82" w="27" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="W" next="idle">
    <frame name="knight/sword/idle w0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="353" y="201" w="23" h="38"/>
      <offset x="28" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="520" y="361" w="23" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle w0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="495" y="361" w="23" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="520" y="361" w="23" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="E" next="walk">
    <frame name="knight/sword/walk e0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="541" y="204" w="25" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk e0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="468" y="361" w="25" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk e0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="516" y="204" w="23" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk e0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="489" y="204" w="25" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk e0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="440" y="361" w="26" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk e0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="462" y="204" w="25" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="N" next="walk">
    <frame name="knight/sword/walk n0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="434" y="204" w="26" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk n0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="412" y="361" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk n0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="397" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk n0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="406" y="204" w="26" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk n0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="94" y="397" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk n0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="122" y="397" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="NE" next="walk">
    <frame name="knight/sword/walk ne0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="36" y="330" w="28" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk ne0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="382" y="361" w="28" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk ne0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="36" y="369" w="28" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk ne0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="150" y="397" w="28" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk ne0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="180" y="397" w="29" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk ne0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="211" y="397" w="29" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="NW" next="walk">
    <frame name="knight/sword/walk nw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="242" y="397" w="22" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk nw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="266" y="397" w="24" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk nw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="292" y="397" w="24" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk nw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="318" y="397" w="22" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk nw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="342" y="397" w="22" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk nw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="544" y="400" w="22" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="S" next="walk">
    <frame name="knight/sword/walk s0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="185" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk s0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="157" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk s0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="129" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk s0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="101" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk s0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="73" y="82" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk s0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="540" y="123" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="SE" next="walk">
    <frame name="knight/sword/walk se0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="516" y="123" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk se0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="217" w="24" h="38"/>
      <offset x="28" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk se0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="490" y="123" w="24" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk se0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="466" y="123" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk se0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="53" y="241" w="22" h="38"/>
      <offset x="28" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk se0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="442" y="123" w="22" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="SW" next="walk">
    <frame name="knight/sword/walk sw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="96" w="28" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk sw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="177" w="28" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk sw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="412" y="123" w="28" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk sw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="382" y="123" w="28" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk sw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="77" y="241" w="29" h="38"/>
      <offset x="23" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk sw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="42" y="122" w="29" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="W" next="walk">
    <frame name="knight/sword/walk w0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="108" y="241" w="24" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk w0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="517" y="400" w="25" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk w0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="134" y="241" w="24" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk w0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="160" y="241" w="24" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk w0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="489" y="400" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
    </frame>
    <frame name="knight/sword/walk w0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="26" y="217" w="25" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
    </frame>
  </sequence>
  <sequence set="props" animation="bullet" orientation="Default" next="bullet">
    <frame name="props/bullet.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="4" y="4"/>
      <rectangle x="30" y="169" w="8" h="8"/>
      <offset x="0" y="0"/>
      <size w="8" h="8"/>
    </frame>
  </sequence>
  <sequence set="props" animation="rock" orientation="Default" next="rock">
    <frame name="props/rock.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="12" y="13"/>
      <rectangle x="30" y="201" w="21" h="14"/>
      <offset x="2" y="4"/>
      <size w="24" h="20"/>
    </frame>
  </sequence>
  <sequence set="props" animation="tree" orientation="Default" next="tree">
    <frame name="props/tree.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="24" y="52"/>
      <rectangle x="0" y="0" w="40" h="53"/>
      <offset x="4" y="6"/>
      <size w="48" h="60"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="flowers" orientation="Default" next="flowers">
    <frame name="tiles/flowers.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="1" y="336" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="grass" orientation="Default" next="grass">
    <frame name="tiles/grass.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="1" y="372" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="paving" orientation="Default" next="paving">
    <frame name="tiles/paving.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="1" y="408" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="water" orientation="Default" next="water">
    <frame name="tiles/water.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="1" y="444" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="ui" animation="heart" orientation="Default" next="heart">
    <frame name="ui/heart.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="53" y="281" w="9" h="8"/>
      <offset x="0" y="0"/>
      <size w="9" h="8"/>
    </frame>
  </sequence>
  <sequence set="ui" animation="panel" orientation="Default" next="panel">
    <frame name="ui/panel.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="307" y="472" w="24" h="24"/>
      <offset x="0" y="0"/>
      <size w="24" h="24"/>
      <nine_slice left="6" top="6" right="6" bottom="6"/>
    </frame>
  </sequence>
</atlas>
