<?xml version="1.0" encoding="UTF-8"?>
<atlas version="1" scale="1" premultiplied="false">
  <images>
    <image id="0" file="../gfx/atlas.png" w="530" h="535"/>
  </images>
  <sequence set="beetle" animation="walk" orientation="left" next="walk">
    <frame name="beetle/walk_right_1.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="410" y="511" w="25" h="21"/>
      <offset x="6" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
      <box name="hit" x="5" y="15" w="8" h="10"/>
      <box name="hurt" x="6" y="8" w="25" h="21"/>
    </frame>
    <frame name="beetle/walk_right_2.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="87" y="515" w="26" h="20"/>
      <offset x="5" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
      <box name="hit" x="5" y="15" w="8" h="10"/>
      <box name="hurt" x="5" y="9" w="26" h="20"/>
    </frame>
    <frame name="beetle/walk_right_3.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="143" y="515" w="26" h="20"/>
      <offset x="5" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
      <box name="hit" x="5" y="15" w="8" h="10"/>
      <box name="hurt" x="5" y="9" w="26" h="20"/>
    </frame>
    <frame name="beetle/walk_right_4.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="465" y="511" w="26" h="21"/>
      <offset x="5" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
      <box name="hit" x="5" y="15" w="8" h="10"/>
      <box name="hurt" x="5" y="8" w="26" h="21"/>
    </frame>
    <frame name="beetle/walk_right_5.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="356" y="507" w="25" h="20"/>
      <offset x="6" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
      <box name="hit" x="5" y="15" w="8" h="10"/>
      <box name="hurt" x="6" y="9" w="25" h="20"/>
    </frame>
    <frame name="beetle/walk_right_6.png#left" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="171" y="510" w="25" h="20"/>
      <offset x="6" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="8" y="20"/>
      <box name="hit" x="5" y="15" w="8" h="10"/>
      <box name="hurt" x="6" y="9" w="25" h="20"/>
    </frame>
  </sequence>
  <sequence set="beetle" animation="walk" orientation="right" next="walk">
    <frame name="beetle/walk_right_1.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="383" y="511" w="25" h="21"/>
      <offset x="9" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
      <box name="hit" x="27" y="15" w="8" h="10"/>
      <box name="hurt" x="9" y="8" w="25" h="21"/>
    </frame>
    <frame name="beetle/walk_right_2.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="59" y="515" w="26" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
      <box name="hit" x="27" y="15" w="8" h="10"/>
      <box name="hurt" x="9" y="9" w="26" h="20"/>
    </frame>
    <frame name="beetle/walk_right_3.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="115" y="515" w="26" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
      <box name="hit" x="27" y="15" w="8" h="10"/>
      <box name="hurt" x="9" y="9" w="26" h="20"/>
    </frame>
    <frame name="beetle/walk_right_4.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="437" y="511" w="26" h="21"/>
      <offset x="9" y="8"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
      <box name="hit" x="27" y="15" w="8" h="10"/>
      <box name="hurt" x="9" y="8" w="26" h="21"/>
    </frame>
    <frame name="beetle/walk_right_5.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="329" y="503" w="25" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
      <box name="hit" x="27" y="15" w="8" h="10"/>
      <box name="hurt" x="9" y="9" w="25" h="20"/>
    </frame>
    <frame name="beetle/walk_right_6.png" image="0" duration="83.3333" rotated="false" flipped="false">
      <anchor x="20" y="24"/>
      <rectangle x="198" y="510" w="25" h="20"/>
      <offset x="9" y="9"/>
      <size w="40" h="32"/>
      <point name="jaws" x="32" y="20"/>
      <box name="hit" x="27" y="15" w="8" h="10"/>
      <box name="hurt" x="9" y="9" w="25" h="20"/>
    </frame>
  </sequence>
  <sequence set="chest" animation="close" orientation="Default">
    <frame name="chest/open_4.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="329" y="473" w="26" h="28"/>
      <offset x="3" y="7"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_3.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="262" y="473" w="26" h="25"/>
      <offset x="3" y="10"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_2.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="301" y="499" w="26" h="22"/>
      <offset x="3" y="13"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_1.png" image="0" duration="60" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="262" y="500" w="26" h="20"/>
      <offset x="3" y="15"/>
      <size w="32" h="36"/>
    </frame>
  </sequence>
  <sequence set="chest" animation="open" orientation="Default">
    <frame name="chest/open_1.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="262" y="500" w="26" h="20"/>
      <offset x="3" y="15"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_2.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="301" y="499" w="26" h="22"/>
      <offset x="3" y="13"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_3.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="262" y="473" w="26" h="25"/>
      <offset x="3" y="10"/>
      <size w="32" h="36"/>
    </frame>
    <frame name="chest/open_4.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="16" y="29"/>
      <rectangle x="329" y="473" w="26" h="28"/>
      <offset x="3" y="7"/>
      <size w="32" h="36"/>
    </frame>
  </sequence>
  <sequence set="coin" animation="spin" orientation="Default" next="spin">
    <frame name="coin/spin_1.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="514" y="123" w="13" h="17"/>
      <offset x="1" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_2.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="514" y="399" w="12" h="17"/>
      <offset x="2" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_3.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="520" y="243" w="10" h="17"/>
      <offset x="3" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_4.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="290" y="473" w="8" h="17"/>
      <offset x="4" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_5.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="519" y="282" w="10" h="17"/>
      <offset x="3" y="2"/>
      <size w="16" h="20"/>
    </frame>
    <frame name="coin/spin_6.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="8" y="17"/>
      <rectangle x="225" y="507" w="12" h="17"/>
      <offset x="2" y="2"/>
      <size w="16" h="20"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="E" next="idle">
    <frame name="knight/blaster/been hit e0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="399" w="31" h="36"/>
      <offset x="24" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit e0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="144" y="437" w="33" h="34"/>
      <offset x="21" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit e0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="66" y="399" w="29" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="N" next="idle">
    <frame name="knight/blaster/been hit n0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="387" y="437" w="21" h="34"/>
      <offset x="30" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit n0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="239" y="473" w="21" h="30"/>
      <offset x="30" y="34"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit n0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="410" y="437" w="21" h="34"/>
      <offset x="30" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="NE" next="idle">
    <frame name="knight/blaster/been hit ne0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="214" y="437" w="29" h="34"/>
      <offset x="28" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit ne0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="357" y="473" w="30" h="32"/>
      <offset x="26" y="32"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit ne0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="245" y="437" w="29" h="34"/>
      <offset x="29" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="NW" next="idle">
    <frame name="knight/blaster/been hit nw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="433" y="437" w="21" h="34"/>
      <offset x="31" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit nw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="214" y="473" w="23" h="32"/>
      <offset x="31" y="32"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit nw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="456" y="437" w="20" h="34"/>
      <offset x="31" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="S" next="idle">
    <frame name="knight/blaster/been hit s0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="42" y="473" w="21" h="40"/>
      <offset x="29" y="24"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit s0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="72" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit s0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="95" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="SE" next="idle">
    <frame name="knight/blaster/been hit se0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="118" y="82" w="21" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit se0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="381" y="321" w="23" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit se0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="168" y="203" w="20" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="SW" next="idle">
    <frame name="knight/blaster/been hit sw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="69" y="0" w="29" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit sw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="276" y="243" w="30" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit sw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="190" y="123" w="29" h="38"/>
      <offset x="22" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="been hit" orientation="W" next="idle">
    <frame name="knight/blaster/been hit w0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="33" y="399" w="31" h="36"/>
      <offset x="25" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit w0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="179" y="437" w="33" h="34"/>
      <offset x="26" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/been hit w0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="97" y="399" w="29" h="36"/>
      <offset x="25" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="E" next="idle">
    <frame name="knight/blaster/fire e0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="123" w="37" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="56" y="50"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire e0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="210" y="243" w="31" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="52" y="46"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire e0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="30" y="282" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="54" y="49"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="N" next="idle">
    <frame name="knight/blaster/fire n0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="75" y="360" w="22" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="47" y="41"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire n0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="163" y="473" w="21" h="35"/>
      <offset x="30" y="29"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="47" y="39"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire n0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="195" y="360" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="47" y="40"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="NE" next="idle">
    <frame name="knight/blaster/fire ne0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="73" y="243" w="33" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="56" y="45"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire ne0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="128" y="399" w="28" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="53" y="42"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire ne0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="59" y="282" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="55" y="44"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="NW" next="idle">
    <frame name="knight/blaster/fire nw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="406" y="321" w="23" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="34" y="41"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire nw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="389" y="473" w="19" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="37" y="38"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire nw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="400" y="360" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="35" y="40"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="S" next="idle">
    <frame name="knight/blaster/fire s0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="463" y="41" w="22" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="33" y="53"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire s0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="65" y="473" w="21" h="40"/>
      <offset x="29" y="24"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="33" y="48"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire s0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="88" y="473" w="21" h="40"/>
      <offset x="29" y="24"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="33" y="52"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="SE" next="idle">
    <frame name="knight/blaster/fire se0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="388" y="41" w="23" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="46" y="54"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire se0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="511" y="41" w="19" h="39"/>
      <offset x="30" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="43" y="49"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire se0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="393" y="82" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="45" y="52"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="SW" next="idle">
    <frame name="knight/blaster/fire sw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="0" w="33" h="39"/>
      <offset x="16" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="24" y="50"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire sw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="131" y="0" w="28" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="27" y="45"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire sw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="281" y="0" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="25" y="48"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="fire" orientation="W" next="idle">
    <frame name="knight/blaster/fire w0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="39" y="123" w="37" h="38"/>
      <offset x="14" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="24" y="44"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire w0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="243" y="243" w="31" h="37"/>
      <offset x="22" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="28" y="40"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/fire w0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="88" y="282" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="26" y="43"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="E" next="idle">
    <frame name="knight/blaster/idle e0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="312" y="123" w="27" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="117" y="282" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle e0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="146" y="282" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="117" y="282" w="27" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="N" next="idle">
    <frame name="knight/blaster/idle n0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="218" y="360" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="410" y="473" w="21" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle n0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="433" y="473" w="21" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="410" y="473" w="21" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="NE" next="idle">
    <frame name="knight/blaster/idle ne0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="175" y="282" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="188" y="399" w="27" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle ne0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="217" y="399" w="27" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="188" y="399" w="27" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="NW" next="idle">
    <frame name="knight/blaster/idle nw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="421" y="360" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="456" y="473" w="19" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle nw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="477" y="473" w="19" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="456" y="473" w="19" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="S" next="idle">
    <frame name="knight/blaster/idle s0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="141" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="164" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle s0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="187" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="164" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="SE" next="idle">
    <frame name="knight/blaster/idle se0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="414" y="82" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="435" y="82" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle se0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="511" y="163" w="19" h="38"/>
      <offset x="31" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="435" y="82" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="SW" next="idle">
    <frame name="knight/blaster/idle sw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="310" y="0" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="339" y="0" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle sw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="341" y="123" w="27" h="38"/>
      <offset x="22" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="339" y="0" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="idle" orientation="W" next="idle">
    <frame name="knight/blaster/idle w0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="370" y="123" w="27" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="204" y="282" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle w0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="233" y="282" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="204" y="282" w="27" h="37"/>
      <offset x="24" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="E" next="walk">
    <frame name="knight/blaster/walk e0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="486" y="123" w="26" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk e0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="505" y="203" w="25" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk e0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="168" y="163" w="25" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk e0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="163" w="26" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk e0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="262" y="282" w="27" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk e0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="399" y="123" w="27" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="N" next="walk">
    <frame name="knight/blaster/walk n0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="122" y="203" w="21" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk n0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="241" y="360" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk n0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="264" y="360" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk n0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="145" y="203" w="21" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk n0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="287" y="360" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk n0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="310" y="360" w="21" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="NE" next="walk">
    <frame name="knight/blaster/walk ne0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="291" y="282" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk ne0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="407" y="282" w="26" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk ne0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="435" y="282" w="26" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk ne0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="320" y="282" w="27" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk ne0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="370" y="243" w="28" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk ne0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="400" y="243" w="28" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="NW" next="walk">
    <frame name="knight/blaster/walk nw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="442" y="360" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk nw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="356" y="360" w="20" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk nw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="378" y="360" w="20" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk nw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="463" y="360" w="19" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk nw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="484" y="360" w="18" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk nw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="504" y="360" w="18" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="S" next="walk">
    <frame name="knight/blaster/walk s0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="210" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk s0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="233" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk s0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="256" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk s0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="279" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk s0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="302" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk s0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="325" y="82" w="21" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="SE" next="walk">
    <frame name="knight/blaster/walk se0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="456" y="82" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk se0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="190" y="203" w="20" h="38"/>
      <offset x="31" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk se0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="371" y="82" w="20" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk se0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="477" y="82" w="19" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk se0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="212" y="203" w="18" h="38"/>
      <offset x="31" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk se0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="512" y="0" w="18" h="39"/>
      <offset x="31" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="SW" next="walk">
    <frame name="knight/blaster/walk sw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="368" y="0" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk sw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="28" y="163" w="26" h="38"/>
      <offset x="23" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk sw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="484" y="0" w="26" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk sw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="397" y="0" w="27" h="39"/>
      <offset x="22" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk sw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="252" y="123" w="28" h="38"/>
      <offset x="21" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk sw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="161" y="0" w="28" h="39"/>
      <offset x="21" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/blaster" animation="walk" orientation="W" next="walk">
    <frame name="knight/blaster/walk w0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="56" y="163" w="26" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk w0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="168" y="321" w="25" h="37"/>
      <offset x="25" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk w0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="195" y="163" w="25" h="38"/>
      <offset x="25" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/blaster/walk w0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="84" y="163" w="26" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk w0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="349" y="282" w="27" h="37"/>
      <offset x="23" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/blaster/walk w0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="428" y="123" w="27" h="38"/>
      <offset x="23" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="E" next="idle">
    <frame name="knight/sword/been hit e0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="360" y="399" w="25" h="36"/>
      <offset x="24" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit e0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="276" y="437" w="28" h="34"/>
      <offset x="21" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit e0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="414" y="399" w="24" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="N" next="idle">
    <frame name="knight/sword/been hit n0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="186" y="473" w="26" h="35"/>
      <offset x="26" y="29"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit n0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="478" y="437" w="26" h="33"/>
      <offset x="26" y="31"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit n0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="306" y="437" w="26" h="34"/>
      <offset x="26" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="NE" next="idle">
    <frame name="knight/sword/been hit ne0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="361" y="437" w="24" h="34"/>
      <offset x="28" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit ne0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="506" y="437" w="24" h="32"/>
      <offset x="26" y="32"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit ne0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="334" y="437" w="25" h="34"/>
      <offset x="29" y="30"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="NW" next="idle">
    <frame name="knight/sword/been hit nw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="431" y="321" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit nw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="387" y="399" w="25" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit nw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="466" y="399" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="S" next="idle">
    <frame name="knight/sword/been hit s0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="111" y="473" w="26" h="40"/>
      <offset x="28" y="24"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit s0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit s0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="28" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="SE" next="idle">
    <frame name="knight/sword/been hit se0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="413" y="41" w="23" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit se0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="195" y="321" w="25" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit se0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="50" y="203" w="22" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="SW" next="idle">
    <frame name="knight/sword/been hit sw0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="336" y="41" w="24" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit sw0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="303" y="321" w="24" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit sw0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="222" y="163" w="25" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="been hit" orientation="W" next="idle">
    <frame name="knight/sword/been hit w0001.png" image="0" duration="80" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="222" y="321" w="25" h="37"/>
      <offset x="31" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit w0002.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="158" y="399" w="28" h="36"/>
      <offset x="31" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/been hit w0003.png" image="0" duration="160" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="440" y="399" w="24" h="36"/>
      <offset x="30" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="E" next="idle">
    <frame name="knight/sword/fire e0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="232" y="203" w="38" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="63" y="53"/>
      <box name="hit" x="48" y="46" w="19" h="14"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire e0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="429" y="203" w="36" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="60" y="51"/>
      <box name="hit" x="48" y="44" w="16" h="12"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire e0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="37" y="243" w="34" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="60" y="45"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="N" next="idle">
    <frame name="knight/sword/fire n0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="312" y="203" w="37" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="41" y="43"/>
      <box name="hit" x="40" y="38" w="23" h="12"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire n0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="378" y="282" w="27" h="37"/>
      <offset x="25" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="29" y="47"/>
      <box name="hit" x="24" y="38" w="20" h="12"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire n0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="456" y="321" w="23" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="46" y="34"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="NE" next="idle">
    <frame name="knight/sword/fire ne0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="243" w="35" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="57" y="46"/>
      <box name="hit" x="48" y="40" w="18" h="16"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire ne0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="108" y="243" w="32" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="46" y="46"/>
      <box name="hit" x="42" y="38" w="18" h="14"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire ne0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="142" y="243" w="32" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="58" y="38"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="NW" next="idle">
    <frame name="knight/sword/fire nw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="176" y="243" w="32" h="37"/>
      <offset x="21" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="25" y="45"/>
      <box name="hit" x="20" y="38" w="20" h="12"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire nw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="351" y="203" w="37" h="37"/>
      <offset x="14" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="18" y="53"/>
      <box name="hit" x="14" y="43" w="18" h="14"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire nw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="481" y="321" w="23" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="30" y="35"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="S" next="idle">
    <frame name="knight/sword/fire s0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="78" y="123" w="37" h="38"/>
      <offset x="17" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="39" y="62"/>
      <box name="hit" x="18" y="52" w="26" h="14"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire s0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="426" y="0" w="27" h="39"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="51" y="63"/>
      <box name="hit" x="38" y="54" w="18" h="13"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire s0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="438" y="41" w="23" h="39"/>
      <offset x="30" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="34" y="51"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="SE" next="idle">
    <frame name="knight/sword/fire se0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="498" y="82" w="32" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="55" y="59"/>
      <box name="hit" x="40" y="52" w="20" h="14"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire se0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="390" y="203" w="37" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="62" y="58"/>
      <box name="hit" x="48" y="50" w="18" h="14"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire se0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="461" y="163" w="23" h="38"/>
      <offset x="30" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="50" y="50"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="SW" next="idle">
    <frame name="knight/sword/fire sw0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="117" y="123" w="35" h="38"/>
      <offset x="16" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="23" y="59"/>
      <box name="hit" x="14" y="46" w="18" h="17"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire sw0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="498" y="473" w="32" h="41"/>
      <offset x="22" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="34" y="64"/>
      <box name="hit" x="22" y="54" w="18" h="13"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire sw0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="35" y="0" w="32" h="39"/>
      <offset x="19" y="25"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="22" y="47"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="fire" orientation="W" next="idle">
    <frame name="knight/sword/fire w0001.png" image="0" duration="70" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="272" y="203" w="38" h="37"/>
      <offset x="13" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="17" y="52"/>
      <box name="hit" x="13" y="41" w="19" h="15"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire w0002.png" image="0" duration="90" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="467" y="203" w="36" h="37"/>
      <offset x="16" y="27"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="20" y="60"/>
      <box name="hit" x="15" y="50" w="17" h="13"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/fire w0003.png" image="0" duration="120" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="154" y="123" w="34" h="38"/>
      <offset x="16" y="26"/>
      <size w="80" h="80"/>
      <point name="muzzle" x="20" y="40"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="E" next="idle">
    <frame name="knight/sword/idle e0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="486" y="163" w="23" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="506" y="321" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle e0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="360" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle e0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="506" y="321" w="23" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="N" next="idle">
    <frame name="knight/sword/idle n0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="463" y="282" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="304" y="399" w="26" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle n0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="332" y="399" w="26" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle n0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="304" y="399" w="26" h="36"/>
      <offset x="26" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="NE" next="idle">
    <frame name="knight/sword/idle ne0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="491" y="282" w="26" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="246" y="399" w="27" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle ne0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="275" y="399" w="27" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle ne0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="246" y="399" w="27" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="NW" next="idle">
    <frame name="knight/sword/idle nw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="333" y="360" w="21" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="490" y="399" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle nw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="139" y="473" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle nw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="490" y="399" w="22" h="36"/>
      <offset x="29" y="28"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="S" next="idle">
    <frame name="knight/sword/idle s0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="56" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="84" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle s0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="112" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle s0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="84" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="SE" next="idle">
    <frame name="knight/sword/idle se0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="348" y="82" w="21" h="39"/>
      <offset x="30" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="487" y="41" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle se0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="74" y="203" w="22" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle se0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="487" y="41" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="SW" next="idle">
    <frame name="knight/sword/idle sw0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="140" y="41" w="26" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="455" y="0" w="27" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle sw0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="457" y="123" w="27" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle sw0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="455" y="0" w="27" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="idle" orientation="W" next="idle">
    <frame name="knight/sword/idle w0001.png" image="0" duration="400" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="203" w="23" h="38"/>
      <offset x="28" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="25" y="360" w="23" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle w0003.png" image="0" duration="300" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="50" y="360" w="23" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/idle w0002.png" image="0" duration="140" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="25" y="360" w="23" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="E" next="walk">
    <frame name="knight/sword/walk e0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="249" y="163" w="25" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk e0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="249" y="321" w="25" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk e0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="25" y="203" w="23" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk e0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="276" y="163" w="25" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk e0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="321" w="26" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk e0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="303" y="163" w="25" h="38"/>
      <offset x="29" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="N" next="walk">
    <frame name="knight/sword/walk n0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="112" y="163" w="26" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk n0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="28" y="321" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk n0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="56" y="321" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk n0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="140" y="163" w="26" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk n0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="84" y="321" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk n0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="112" y="321" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="NE" next="walk">
    <frame name="knight/sword/walk ne0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="430" y="243" w="28" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk ne0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="460" y="243" w="28" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk ne0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="490" y="243" w="28" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk ne0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="282" w="28" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk ne0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="308" y="243" w="29" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk ne0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="339" y="243" w="29" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="NW" next="walk">
    <frame name="knight/sword/walk nw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="99" y="360" w="22" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk nw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="329" y="321" w="24" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk nw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="355" y="321" w="24" h="37"/>
      <offset x="28" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk nw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="123" y="360" w="22" h="37"/>
      <offset x="29" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk nw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="147" y="360" w="22" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk nw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="171" y="360" w="22" h="37"/>
      <offset x="30" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="S" next="walk">
    <frame name="knight/sword/walk s0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="168" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk s0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="196" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk s0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="224" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk s0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="252" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk s0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="280" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk s0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="308" y="41" w="26" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="SE" next="walk">
    <frame name="knight/sword/walk se0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="0" y="82" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk se0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="357" y="163" w="24" h="38"/>
      <offset x="28" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk se0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="362" y="41" w="24" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk se0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="24" y="82" w="22" h="39"/>
      <offset x="29" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk se0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="98" y="203" w="22" h="38"/>
      <offset x="28" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk se0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="48" y="82" w="22" h="39"/>
      <offset x="28" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="SW" next="walk">
    <frame name="knight/sword/walk sw0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="191" y="0" w="28" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk sw0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="282" y="123" w="28" h="38"/>
      <offset x="24" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk sw0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="221" y="0" w="28" h="39"/>
      <offset x="24" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk sw0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="251" y="0" w="28" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk sw0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="221" y="123" w="29" h="38"/>
      <offset x="23" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk sw0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="100" y="0" w="29" h="39"/>
      <offset x="23" y="25"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="knight/sword" animation="walk" orientation="W" next="walk">
    <frame name="knight/sword/walk w0001.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="383" y="163" w="24" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk w0002.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="276" y="321" w="25" h="37"/>
      <offset x="27" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk w0003.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="409" y="163" w="24" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
    <frame name="knight/sword/walk w0004.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="435" y="163" w="24" h="38"/>
      <offset x="27" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk w0005.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="140" y="321" w="26" h="37"/>
      <offset x="26" y="27"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
    </frame>
    <frame name="knight/sword/walk w0006.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="40" y="60"/>
      <rectangle x="330" y="163" w="25" h="38"/>
      <offset x="26" y="26"/>
      <size w="80" h="80"/>
      <box name="hurt" x="32" y="32" w="16" h="30"/>
      <event name="footstep"/>
    </frame>
  </sequence>
  <sequence set="props" animation="bullet" orientation="Default" next="bullet">
    <frame name="props/bullet.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="4" y="4"/>
      <rectangle x="290" y="492" w="8" h="8"/>
      <offset x="0" y="0"/>
      <size w="8" h="8"/>
      <box name="hit" x="0" y="0" w="8" h="8"/>
    </frame>
  </sequence>
  <sequence set="props" animation="rock" orientation="Default" next="rock">
    <frame name="props/rock.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="12" y="13"/>
      <rectangle x="239" y="505" w="21" h="14"/>
      <offset x="2" y="4"/>
      <size w="24" h="20"/>
    </frame>
  </sequence>
  <sequence set="props" animation="tree" orientation="Default" next="tree">
    <frame name="props/tree.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="24" y="52"/>
      <rectangle x="0" y="473" w="40" h="53"/>
      <offset x="4" y="6"/>
      <size w="48" h="60"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="flowers" orientation="Default" next="flowers">
    <frame name="tiles/flowers.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="1" y="438" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="grass" orientation="Default" next="grass">
    <frame name="tiles/grass.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="37" y="438" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="paving" orientation="Default" next="paving">
    <frame name="tiles/paving.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="73" y="438" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="tiles" animation="water" orientation="Default" next="water">
    <frame name="tiles/water.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="109" y="438" w="32" h="32"/>
      <offset x="0" y="0"/>
      <size w="32" h="32"/>
    </frame>
  </sequence>
  <sequence set="ui" animation="heart" orientation="Default" next="heart">
    <frame name="ui/heart.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="290" y="502" w="9" h="8"/>
      <offset x="0" y="0"/>
      <size w="9" h="8"/>
    </frame>
  </sequence>
  <sequence set="ui" animation="panel" orientation="Default" next="panel">
    <frame name="ui/panel.png" image="0" duration="100" rotated="false" flipped="false">
      <anchor x="0" y="0"/>
      <rectangle x="303" y="473" w="24" h="24"/>
      <offset x="0" y="0"/>
      <size w="24" h="24"/>
      <nine_slice left="6" top="6" right="6" bottom="6"/>
    </frame>
  </sequence>
</atlas>
